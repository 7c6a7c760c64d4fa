from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("machinations", "0009_distinct_faces"),
        ("starships", "0002_move_ships_and_stations"),
    ]

    operations = [migrations.DeleteModel("Station")]
