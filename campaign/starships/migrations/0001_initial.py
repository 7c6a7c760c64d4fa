import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0006_distinct_faces"),
        ("crews", "0009_forget_tokens_and_uptime"),
        ("fights", "0007_line_passed"),
        ("galaxy", "0002_sector_full_seed"),
        ("fleet", "0006_reword_ship_help"),
        ("machinations", "0009_distinct_faces"),
        ("market", "0005_what_an_item_replaced"),
    ]

    operations = [
        # The fleet's table is taken over, so that no deleted ship's id is ever used again.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="FateShip",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("name", models.CharField(max_length=40)),
                        (
                            "faction",
                            models.CharField(
                                blank=True, help_text="Or else the crew's.", max_length=40
                            ),
                        ),
                        (
                            "design",
                            models.JSONField(help_text="A `rules.fleet.ship_design.Design`."),
                        ),
                        (
                            "condition",
                            models.JSONField(
                                default=dict, help_text="A `rules.fleet.ship_state.Condition`."
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="starships",
                                to="crews.campaign",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "fleet_ship",
                        "ordering": ["faction", "name", "id"],
                    },
                ),
            ]
        ),
        migrations.CreateModel(
            name="Ship",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ship",
                        serialize=False,
                        to="market.item",
                    ),
                ),
                ("registry", models.CharField(blank=True, max_length=30)),
                ("motto", models.CharField(blank=True, max_length=120)),
                ("quirks", models.TextField(blank=True, max_length=2000)),
                (
                    "paint",
                    models.CharField(
                        blank=True, help_text="The colour of its hull.", max_length=20
                    ),
                ),
                (
                    "trim",
                    models.CharField(blank=True, help_text="Its second colour.", max_length=20),
                ),
                (
                    "berths",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="The GM's figure, in place of the house rule's.",
                        null=True,
                    ),
                ),
                (
                    "is_overruled",
                    models.BooleanField(
                        default=False,
                        help_text="A GM let it aboard another craft that has no room for it.",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ships",
                        to="crews.campaign",
                    ),
                ),
                (
                    "world",
                    models.ForeignKey(
                        help_text="Or wherever the crew is.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="ships",
                        to="galaxy.world",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Passengers",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "is_overruled",
                    models.BooleanField(
                        default=False, help_text="A GM let it aboard, though there was no room."
                    ),
                ),
                ("count", models.PositiveSmallIntegerField(default=1)),
                (
                    "destination",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="galaxy.world",
                    ),
                ),
                (
                    "ship",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passengers",
                        to="starships.ship",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="LogLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("note", "Note"),
                            ("name", "Name"),
                            ("refit", "Refit"),
                            ("voyage", "Voyage"),
                            ("cargo", "Cargo"),
                            ("fight", "Fight"),
                            ("damage", "Damage"),
                            ("repair", "Repair"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(max_length=1000)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="crews.member",
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        help_text="The one that it tells of.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="fights.fight",
                    ),
                ),
                (
                    "ship",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="starships.ship",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Cargo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "is_overruled",
                    models.BooleanField(
                        default=False, help_text="A GM let it aboard, though there was no room."
                    ),
                ),
                (
                    "kilograms",
                    models.PositiveBigIntegerField(help_text="Zero once all of it has been spilt."),
                ),
                (
                    "consignee",
                    models.CharField(
                        blank=True, help_text="Whom it is carried for.", max_length=80
                    ),
                ),
                ("is_contraband", models.BooleanField(default=False, verbose_name="contraband")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cargo",
                        to="crews.campaign",
                    ),
                ),
                (
                    "destination",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="galaxy.world",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Or the crew.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "ship",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="cargo",
                        to="starships.ship",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Station",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        help_text="A `Role`, or a Fate starship's skill.", max_length=20
                    ),
                ),
                (
                    "rank",
                    models.SmallIntegerField(
                        default=0, help_text="The character's, on the Fate ladder."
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
                    "fate_ship",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stations",
                        to="starships.fateship",
                    ),
                ),
                (
                    "retainer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="machinations.retainer",
                    ),
                ),
                (
                    "ship",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stations",
                        to="starships.ship",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("ship", None), ("fate_ship", None), _connector="XOR"),
                        name="a_station_is_on_one_ship",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("character", None), ("retainer", None), _connector="XOR"
                        ),
                        name="one_person_mans_a_station",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("ship", None)),
                        fields=("character",),
                        name="one_fate_station_each",
                    ),
                ],
            },
        ),
    ]
