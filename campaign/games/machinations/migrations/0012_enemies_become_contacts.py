"""Each enemy made while carousing gets a public contact. Until now only its hook's words said so."""

import re
from itertools import count
from typing import Any

from django.db import migrations

ENEMY = re.compile(r"Has an enemy in the local (?P<who>[a-z ]{1,40})\.|Owes a duel to .*")


def name_enemies(apps: Any, schema_editor: Any) -> None:
    Pin = apps.get_model("story", "Pin")
    for hook in apps.get_model("machinations", "StoryHook").objects.order_by("pk"):
        result = hook.result
        if not (found := ENEMY.fullmatch(result.stored_outcome.get("hook", ""))):
            continue
        role = result.stored_outcome["enemy"] = found["who"] or "duellist"
        result.save()
        campaign = hook.campaign
        name = result.character.name
        members = campaign.members.order_by("pk")
        gm = members.filter(role="gm").first() or members.first()
        wanted = f"The {role} whom {name} crossed"[:110]
        titles = (f"{wanted} ({number})" if number > 1 else wanted for number in count(1))
        public = campaign.notes.filter(secret=False)
        note = campaign.notes.create(
            kind="person",
            title=next(title for title in titles if not public.filter(title__iexact=title)),
            body=f"{name} {result.stored_outcome['story']}",
            author=gm,
            editor=gm,
        )
        hook.enemy = campaign.contacts.create(note=note, role=role.capitalize(), standing=-2)
        hook.save()
        hook.enemy.standing_changes.create(steps=-2, reason="A night out", session=result.session)
        campaign.ties.create(
            source=Pin.objects.create(campaign=campaign, contact=hook.enemy),
            target=Pin.objects.get_or_create(campaign=campaign, character=result.character)[0],
            label="has a score to settle with",
        )


class Migration(migrations.Migration):
    dependencies = [
        ("machinations", "0011_storyhook_enemy"),
        ("story", "0005_factions_of_the_fleet"),
    ]

    operations = [migrations.RunPython(name_enemies, migrations.RunPython.noop)]
