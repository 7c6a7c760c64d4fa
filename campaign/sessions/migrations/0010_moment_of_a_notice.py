import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("crews", "0012_homebrew"),
        ("game_sessions", "0009_story_for_players"),
    ]

    operations = [
        migrations.AlterField(
            model_name="moment",
            name="notice",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="moment",
                to="crews.notice",
            ),
        ),
    ]
