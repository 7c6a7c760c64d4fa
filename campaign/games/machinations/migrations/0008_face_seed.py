import functools
import secrets

import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("machinations", "0007_rename_models_plainly"),
    ]

    operations = [
        migrations.AddField(
            model_name="retainer",
            name="face_seed",
            field=models.PositiveIntegerField(
                default=functools.partial(secrets.randbelow, *(1000000000,), **{}),
                help_text="Decides whatever else leaves open about the drawn face.",
                validators=[django.core.validators.MaxValueValidator(999999999)],
            ),
        ),
    ]
