from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("nameless", "0002_secret_rolls")]

    operations = [
        migrations.RenameModel("Petition", "PlayerRequest"),
        migrations.AlterField(
            "playerrequest",
            "campaign",
            models.ForeignKey("crews.campaign", models.CASCADE, related_name="player_requests"),
        ),
    ]
