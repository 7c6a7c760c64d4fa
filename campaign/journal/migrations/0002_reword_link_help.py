from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="link",
            name="name",
            field=models.TextField(help_text="As `markdown.key` spells it."),
        ),
    ]
