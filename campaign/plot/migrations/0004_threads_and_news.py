import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0006_distinct_faces"),
        ("crews", "0010_has_downtime"),
        ("fights", "0008_fought_in"),
        ("galaxy", "0004_leg_session"),
        ("market", "0006_chip_ins_and_corrections"),
        ("plot", "0003_clock_ticks"),
        ("screen", "0001_initial"),
        ("story", "0005_factions_of_the_fleet"),
    ]

    operations = [
        migrations.CreateModel(
            name="Headline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("after_session", models.PositiveIntegerField(help_text="That session's number.")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="headlines",
                        to="crews.campaign",
                    ),
                ),
                (
                    "world",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="headlines",
                        to="galaxy.world",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Thread",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("cause", models.TextField()),
                ("mark", models.CharField(blank=True, max_length=200)),
                (
                    "names",
                    models.JSONField(
                        default=dict, help_text="For its blanks. They outlast their rows."
                    ),
                ),
                (
                    "is_secret",
                    models.BooleanField(default=False, help_text="Its cause was, when last read."),
                ),
                (
                    "newcomer",
                    models.JSONField(default=dict, help_text="The `Person` rolled to carry it."),
                ),
                (
                    "stage",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How many have been accepted."
                    ),
                ),
                (
                    "moved_after",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The number of the session after which its last was proposed.",
                    ),
                ),
                ("is_over", models.BooleanField(default=False)),
                (
                    "rests_until",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Its cause starts no other thread before the session of this number.",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="threads",
                        to="crews.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "clock",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="plot.clock",
                    ),
                ),
                (
                    "contact",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="story.contact",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="story.job",
                    ),
                ),
                (
                    "loan",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="market.loan",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        help_text="Once they have a page.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="story.contact",
                    ),
                ),
                (
                    "world",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="galaxy.world",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Consequence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stage", models.PositiveSmallIntegerField(help_text="Counting from 0.")),
                ("version", models.PositiveIntegerField(help_text="Of that stage's words.")),
                (
                    "own_words",
                    models.JSONField(
                        default=dict,
                        help_text="Those that a GM has changed or, once it is accepted, all of them.",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("accepted", "Accepted"),
                            ("dropped", "Dropped"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="waiting",
                        max_length=9,
                    ),
                ),
                ("proposed_after", models.PositiveIntegerField(help_text="That session's number.")),
                (
                    "is_planned",
                    models.BooleanField(default=False, help_text="Even if its scene was deleted."),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="consequences",
                        to="crews.campaign",
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="fights.fight",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="story.job",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="screen.scene",
                    ),
                ),
                (
                    "world",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="galaxy.world",
                    ),
                ),
                (
                    "thread",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="consequences",
                        to="plot.thread",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("thread", "stage"), name="each_stage_proposed_once"
                    )
                ],
            },
        ),
    ]
