from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("fights", "0004_require_step_campaign")]

    operations = [migrations.RenameField("line", "told", "player_text")]
