from django.db import migrations, models


def link(model: str, field: str, to: str, related_name: str) -> migrations.AlterField:
    """Return the operation that gives a foreign key its new reverse name."""
    key = models.ForeignKey(to, models.CASCADE, related_name=related_name)
    return migrations.AlterField(model, field, key)


class Migration(migrations.Migration):
    dependencies = [("machinations", "0006_delete_draft")]

    operations = [
        migrations.RenameModel("Menace", "CustomEnemy"),
        migrations.RenameModel("Living", "Lifestyle"),
        migrations.RenameModel("Night", "CarousingResult"),
        migrations.RenameModel("Hook", "StoryHook"),
        migrations.RenameField("carousingresult", "result", "stored_outcome"),
        migrations.RenameField("storyhook", "night", "result"),
        link("customenemy", "campaign", "crews.campaign", "custom_enemies"),
        link("storyhook", "campaign", "crews.campaign", "story_hooks"),
        link("carousingresult", "campaign", "crews.campaign", "carousing_results"),
        link("carousingresult", "session", "game_sessions.session", "carousing_results"),
        link("carousingresult", "character", "characters.character", "carousing_results"),
    ]
