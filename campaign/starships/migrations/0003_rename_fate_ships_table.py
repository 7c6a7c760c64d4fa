from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("starships", "0002_move_ships_and_stations"),
        ("fleet", "0007_hand_ships_to_starships"),
    ]

    operations = [migrations.AlterModelTable("FateShip", None)]
