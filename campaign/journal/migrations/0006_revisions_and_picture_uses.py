import functools
import secrets

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("crews", "0009_forget_tokens_and_uptime"),
        ("journal", "0005_versions_and_more_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="note",
            name="aliases",
            field=models.JSONField(default=list, help_text="Other names that link to it."),
        ),
        migrations.AddField(
            model_name="note",
            name="vault_digest",
            field=models.CharField(blank=True, help_text="Of that file.", max_length=64),
        ),
        migrations.AddField(
            model_name="note",
            name="vault_path",
            field=models.TextField(blank=True, help_text="The file that it was imported from."),
        ),
        migrations.AddField(
            model_name="picture",
            name="uploaded_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.CreateModel(
            name="PictureUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_public",
                    models.BooleanField(
                        help_text="It is in a part of a revision that players read."
                    ),
                ),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="picture_uses",
                        to="journal.note",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uses",
                        to="journal.picture",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=functools.partial(secrets.token_hex, *(8,), **{}),
                        help_text="What an address calls it. Gaps between ids would betray the GM's edits.",
                        max_length=16,
                    ),
                ),
                ("title", models.CharField(max_length=120)),
                ("aliases", models.JSONField(default=list)),
                ("body", models.TextField(blank=True)),
                ("gm_part", models.TextField(blank=True)),
                ("secret", models.BooleanField()),
                (
                    "is_public",
                    models.BooleanField(help_text="It changed what players read, so they see it."),
                ),
                (
                    "strand",
                    models.CharField(
                        blank=True,
                        help_text="Shared by those of one note that was merged in.",
                        max_length=16,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "editor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="crews.member",
                    ),
                ),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="journal.note",
                    ),
                ),
                (
                    "portrait",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="journal.picture",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
    ]
