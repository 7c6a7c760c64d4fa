import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0006_distinct_faces"),
        ("journal", "0006_revisions_and_picture_uses"),
        ("plot", "0002_decks_votes_and_comments"),
    ]

    operations = [
        migrations.AddField(
            model_name="clock",
            name="ticked_after",
            field=models.PositiveIntegerField(
                default=0,
                help_text="The number of the last session after which it ticked by itself.",
            ),
        ),
        migrations.AlterField(
            model_name="clock",
            name="character",
            field=models.ForeignKey(
                help_text="Whose project.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="clocks",
                to="characters.character",
            ),
        ),
        migrations.AlterField(
            model_name="clock",
            name="filled",
            field=models.PositiveSmallIntegerField(
                default=0, validators=[django.core.validators.MaxValueValidator(24)]
            ),
        ),
        migrations.AlterField(
            model_name="clock",
            name="note",
            field=models.ForeignKey(
                help_text="Of the faction, person or job that it belongs to.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="clocks",
                to="journal.note",
            ),
        ),
        migrations.AlterField(
            model_name="clock",
            name="per_shore_leave",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="Fill by themselves.",
                validators=[django.core.validators.MaxValueValidator(24)],
            ),
        ),
        migrations.AlterField(
            model_name="clock",
            name="segments",
            field=models.PositiveSmallIntegerField(
                validators=[
                    django.core.validators.MinValueValidator(2),
                    django.core.validators.MaxValueValidator(24),
                ]
            ),
        ),
    ]
