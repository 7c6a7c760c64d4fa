import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_earlier_notes"),
        ("crews", "0009_forget_tokens_and_uptime"),
    ]

    operations = [
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_advance",
                    models.BooleanField(
                        default=False,
                        help_text="Its build holds only what is to be bought for the character.",
                    ),
                ),
                (
                    "based_on",
                    models.PositiveIntegerField(
                        help_text="The revision it started from.", null=True
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80)),
                ("build", models.JSONField(default=dict)),
                ("rolls", models.JSONField(default=dict, help_text="A new character's dice.")),
                (
                    "paper",
                    models.JSONField(
                        default=dict, help_text="XP, money and gear from a paper campaign."
                    ),
                ),
                (
                    "submitted",
                    models.BooleanField(
                        default=False, help_text="Waiting for the GM to accept it."
                    ),
                ),
                (
                    "step",
                    models.CharField(
                        blank=True, help_text="The step last worked on.", max_length=20
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        blank=True,
                        help_text="The companion or vehicle last worked on, if any.",
                        max_length=80,
                    ),
                ),
                (
                    "page",
                    models.CharField(
                        blank=True, help_text="The open page that last saved it.", max_length=64
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="crews.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("member", "character", "is_advance"),
                        name="one_draft_of_a_character",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("character", None)),
                        fields=("member",),
                        name="one_draft_of_a_new_one",
                    ),
                ],
            },
        ),
    ]
