from django.db import migrations, models

HELP = "The house rule for play between sessions. With None, it is yet to be offered."


class Migration(migrations.Migration):
    """Campaigns that exist get None, and new ones True."""

    dependencies = [("crews", "0009_forget_tokens_and_uptime")]

    operations = [
        migrations.AddField("campaign", "has_downtime", models.BooleanField(null=True)),
        migrations.AlterField(
            "campaign", "has_downtime", models.BooleanField(null=True, default=True, help_text=HELP)
        ),
    ]
