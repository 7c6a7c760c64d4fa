from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0005_call_truths_twists"),
        ("journal", "0004_no_links_to_saved_npcs"),
    ]

    operations = [migrations.DeleteModel(name="Person")]
