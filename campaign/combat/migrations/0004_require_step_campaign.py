from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("fights", "0003_fill_step_campaigns")]

    operations = [
        migrations.AlterField(
            "step",
            "campaign",
            models.ForeignKey("crews.campaign", models.CASCADE, related_name="+"),
        ),
    ]
