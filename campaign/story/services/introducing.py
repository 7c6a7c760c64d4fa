"""Contacts that come out of play and are written by nobody, such as a faction of the fleet."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from campaign.crews.models import Campaign, Role
from campaign.journal import markdown
from campaign.journal.models import LONGEST_TITLE, MOST_NOTES, Note, Subject
from campaign.journal.services import stored_links
from campaign.pictures.faces import seed_from
from campaign.story.models import Contact


def introduce(campaign: Campaign, note: Note, at: datetime | None = None, **fields: Any) -> Contact:
    """Save a new note as the GM's, with a contact that has these fields. Call inside locked().

    It never refuses, since a payout or an import may be waiting: a taken title gets a number.
    """
    note.campaign = campaign
    note.author = note.editor = campaign.members.get(role=Role.GM)
    note.edited_at = at or timezone.now()
    others = campaign.notes.kept().filter(secret=note.secret).values_list("title", flat=True)
    note.title = markdown.free_name(note.title, {*map(markdown.key, others)}, LONGEST_TITLE)
    note.save()
    stored_links.tie_links_to(note.title, campaign)
    return campaign.contacts.create(note=note, face_seed=seed_from(note.title), **fields)


def introduce_faction(campaign: Campaign, name: str, at: datetime | None = None) -> None:
    """Make sure that a contact stands for this faction of the fleet. Call inside locked().

    That is one who already has the name, or else a new faction, as secret as its ships.
    """
    contacts = campaign.contacts.kept().only("campaign", "fleet_names", "note__title")
    if any(name in each.fleet_names for each in contacts):
        return
    if namesake := next((c for c in contacts if markdown.key(str(c)) == markdown.key(name)), None):
        namesake.fleet_names.append(name)
        namesake.save(update_fields=["fleet_names"])
    else:
        note = Note(kind=Subject.FACTION, title=name, secret=True)
        introduce(campaign, note, at, fleet_names=[name])


def follow_fleet(campaign: Campaign, name: str) -> None:
    """Introduce a faction that a GM has just given a ship to, if the journal has room."""
    if campaign.notes.kept().without_scenes().filter(secret=True).count() < MOST_NOTES:
        introduce_faction(campaign, name)
