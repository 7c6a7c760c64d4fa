from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0004_distinct_faces"),
    ]

    operations = [
        migrations.AlterField(
            model_name="person",
            name="truth",
            field=models.PositiveSmallIntegerField(
                blank=True,
                choices=[
                    (1, "Twist 1"),
                    (2, "Twist 2"),
                    (3, "Twist 3"),
                    (4, "Twist 4"),
                    (5, "Twist 5"),
                    (6, "Twist 6"),
                ],
                null=True,
                verbose_name="the real twist",
            ),
        ),
    ]
