from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("machinations", "0005_move_drafts")]

    operations = [migrations.DeleteModel("Draft")]
