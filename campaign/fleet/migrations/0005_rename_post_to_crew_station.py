from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("fleet", "0004_delete_step")]

    operations = [
        migrations.RenameModel("Post", "CrewStation"),
        migrations.AlterField(
            "crewstation",
            "ship",
            models.ForeignKey("fleet.ship", models.CASCADE, related_name="stations"),
        ),
    ]
