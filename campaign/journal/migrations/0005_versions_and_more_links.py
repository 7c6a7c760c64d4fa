import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0007_line_passed"),
        ("fleet", "0007_hand_ships_to_starships"),
        ("journal", "0004_no_links_to_saved_npcs"),
        ("starships", "0005_station_turret"),
    ]

    operations = [
        migrations.AddField(
            model_name="link",
            name="battle",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="fleet.battle",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="fateship",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="starships.fateship",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="fight",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="fights.fight",
            ),
        ),
        migrations.AlterField(
            model_name="note",
            name="kind",
            field=models.CharField(
                choices=[
                    ("session", "Session"),
                    ("person", "Person"),
                    ("faction", "Faction"),
                    ("place", "Place"),
                    ("job", "Job"),
                    ("handout", "Handout"),
                    ("scene", "Scene"),
                ],
                default="session",
                max_length=10,
            ),
        ),
    ]
