"""Adding people and factions, describing them, and making one of two."""

import secrets
from typing import Any

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.encounters.models import Encounter
from campaign.journal.models import Subject
from campaign.journal.services import notes
from campaign.pictures.faces import SEEDS
from campaign.story.models import Contact
from campaign.story.models.contacts import BEST, WORST
from campaign.story.services import ties
from rules.errors import Conflict, Fault, Invalid

FILLED_BY_MERGING = ("role", "world", "faction", "stat_block", "encounter", "finding")


def add(*, name: str, kind: str = Subject.PERSON, by: Member, **contents: Any) -> Contact:
    """Write the note of a person or a faction, and return their contact."""
    with locked(by.campaign):
        return notes.write(title=name, kind=kind, by=by, **contents).contact


def describe(*, contact: Contact, by: Member, **changes: Any) -> Contact:
    """Change any of their `role`, their home `world` and their `faction`."""
    by.require_gm()
    faction = changes.get("faction")
    with locked(by.campaign, contact, changes.get("world"), faction):
        if faction and (faction == contact or not faction.is_faction):
            raise Invalid(Fault("faction", "Choose a faction, and not this one."))
        for name, value in changes.items():
            setattr(contact, name, value)
        contact.save()
        return contact


def mark_as_met(*, contact: Contact, encounter: Encounter, finding: int, by: Member) -> None:
    """Record which finding of an encounter they were saved from. Each is saved only once."""
    by.require_gm()
    with locked(by.campaign, contact, encounter):
        if twin := encounter.contacts.kept().filter(finding=finding).first():
            raise Conflict(f"They are already saved, as {twin}.")
        encounter.contacts.filter(finding=finding).update(encounter=None, finding=None)
        contact.encounter = encounter
        contact.finding = finding
        contact.save()


def redraw(*, contact: Contact, by: Member) -> None:
    """Give a person another drawn face, or a faction another crest."""
    by.require_gm()
    with locked(by.campaign, contact):
        contact.face_seed = secrets.randbelow(SEEDS)
        contact.save()


def merge(secret: Contact, public: Contact) -> None:
    """Move all that hangs on a secret contact to a public one. Call inside locked().

    The two standings add up. For the rest, what the public one already has is kept.
    """
    for twice in public.appearances.values("session", "fight"):
        secret.appearances.filter(**twice).delete()
    for rows in (secret.standing_changes, secret.favours, secret.appearances, secret.rewards):
        rows.update(contact=public)
    secret.jobs.update(patron=public)
    secret.members.exclude(pk=public.pk).update(faction=public)
    ties.hand_over(secret, public)
    for name in FILLED_BY_MERGING:
        if getattr(public, name) in (None, "", {}):
            setattr(public, name, getattr(secret, name))
    if public.faction in (secret, public):
        public.faction = None
    public.standing = max(WORST, min(BEST, public.standing + secret.standing))
    public.throws += secret.throws
    public.fleet_names += secret.fleet_names
    public.save()
    Contact.objects.filter(pk=secret.pk).update(standing=0, fleet_names=[], encounter=None)
