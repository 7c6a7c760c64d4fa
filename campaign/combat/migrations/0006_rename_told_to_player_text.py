from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("fights", "0005_upgrade_stored_fights")]

    operations = [migrations.RenameField("line", "told", "player_text")]
