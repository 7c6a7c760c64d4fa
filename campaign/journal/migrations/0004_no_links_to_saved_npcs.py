from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0003_pictures_locks_and_factions"),
        ("story", "0002_from_saved_npcs_and_notes"),
    ]

    operations = [migrations.RemoveField(model_name="link", name="person")]
