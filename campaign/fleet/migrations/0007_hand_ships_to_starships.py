from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("fleet", "0006_reword_ship_help"),
        ("starships", "0002_move_ships_and_stations"),
    ]

    operations = [
        migrations.DeleteModel("CrewStation"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Ship")]),
    ]
