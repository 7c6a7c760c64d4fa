from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone

CHOICES = ("qualities", "state", "hobby", "picks")


def move_drafts(apps: Any, schema_editor: Any) -> None:
    """Store the drafts in live sessions as rows. Of one member's browsers, the latest wins."""
    store = SessionStore()
    live = apps.get_model("sessions", "Session").objects.filter(expire_date__gt=timezone.now())
    for session in live.order_by("expire_date").iterator():
        data = store.decode(session.session_data)
        keys = [key for key in data if key.startswith("bench/")]
        for key in keys:
            save_draft(apps, key, data.pop(key))
        if keys:
            session.session_data = store.encode(data)
            session.save()


def save_draft(apps: Any, key: str, kept: dict[str, Any]) -> None:
    """Save a draft that was kept as `bench/<member>/<character or None>/<is creating>`."""
    _, member_id, character_id, creating = key.split("/")
    members = apps.get_model("crews", "Member").objects
    member = members.filter(pk=member_id, campaign__game="nameless").first()
    if not member:
        return
    character = None
    if character_id != "None":
        characters = apps.get_model("characters", "Character").objects
        character = characters.filter(pk=character_id, campaign=member.campaign_id).first()
        if not character:
            return
    apps.get_model("characters", "Draft").objects.update_or_create(
        member=member,
        character=character,
        is_advance=creating == "False",
        defaults={
            "name": kept["name"],
            "based_on": kept.get("based_on"),
            "build": {part: kept[part] for part in CHOICES if part in kept},
            "step": kept["tab"] if kept["tab"].isprintable() else "",
            "subject": kept["on"] if kept["on"].isprintable() else "",
        },
    )


class Migration(migrations.Migration):
    dependencies = [
        ("machinations", "0005_move_drafts"),  # Its drafts keep their ids, so they go in first.
        ("nameless", "0003_rename_petition_to_player_request"),
        ("sessions", "0001_initial"),
    ]

    operations = [migrations.RunPython(move_drafts, migrations.RunPython.noop)]
