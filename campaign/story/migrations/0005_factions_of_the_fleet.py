"""Each faction that has a Fate starship gets a contact: its namesake, or else a new, secret one."""

import unicodedata
from itertools import count
from typing import Any

from django.db import migrations


def key(name: str) -> str:
    """Return a name as links compare it."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def add_factions(apps: Any, schema_editor: Any) -> None:
    Note = apps.get_model("journal", "Note")
    Contact = apps.get_model("story", "Contact")
    ships = apps.get_model("starships", "FateShip").objects.exclude(faction="")
    for pk, name in sorted({*ships.values_list("campaign", "faction")}):
        contacts = Contact.objects.filter(campaign=pk).select_related("note").order_by("pk")
        contact = next((each for each in contacts if key(each.note.title) == key(name)), None)
        if not contact:
            secrets = Note.objects.filter(campaign=pk, secret=True)
            taken = set(map(key, secrets.values_list("title", flat=True)))
            titles = (f"{name} ({number})" if number > 1 else name for number in count(1))
            members = apps.get_model("crews", "Member").objects.filter(campaign=pk).order_by("pk")
            gm = members.filter(role="gm").first() or members.first()
            note = Note.objects.create(
                campaign_id=pk,
                kind="faction",
                title=next(title for title in titles if key(title) not in taken),
                secret=True,
                author=gm,
                editor=gm,
            )
            contact = Contact(campaign_id=pk, note=note)
        contact.fleet_names.append(name)
        contact.save()


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0005_versions_and_more_links"),
        ("story", "0004_job_terms_and_rewards"),
    ]

    operations = [migrations.RunPython(add_factions, migrations.RunPython.noop)]
