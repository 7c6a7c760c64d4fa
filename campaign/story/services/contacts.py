"""Adding people and factions."""

from typing import Any

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.journal.models import Subject
from campaign.journal.services import notes
from campaign.story.models import Contact


def add(*, name: str, kind: str = Subject.PERSON, by: Member, **contents: Any) -> Contact:
    """Write the note of a person or a faction, and return their contact."""
    with locked(by.campaign):
        return notes.write(title=name, kind=kind, by=by, **contents).contact
