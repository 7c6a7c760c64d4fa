from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("fleet", "0003_move_steps")]

    operations = [migrations.DeleteModel("Step")]
