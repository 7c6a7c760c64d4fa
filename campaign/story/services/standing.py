"""Moving a contact's standing with the crew, and taking a move back."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.story.models import Contact, StandingChange
from campaign.story.models.contacts import BEST, WORST


def move(*, contact: Contact, steps: int, reason: str = "", by: Member) -> StandingChange:
    """Move the standing as far as the ladder allows, and record why.

    What is recorded while a contact is secret stays secret once they are revealed.
    """
    by.require_gm()
    with locked(by.campaign, contact) as campaign:
        return contact.standing_changes.create(
            steps=_shift(contact, steps),
            reason=reason,
            is_secret=contact.note.secret,
            session=campaign.sessions.in_play().first(),
        )


def take_back(*, change: StandingChange, by: Member) -> None:
    """Undo a move, and forget it."""
    by.require_gm()
    with locked(by.campaign, change):
        _shift(change.contact, -change.steps)
        change.delete()


def _shift(contact: Contact, steps: int) -> int:
    """Save the new standing, and return how far it really moved."""
    before = contact.standing
    contact.standing = max(WORST, min(BEST, before + steps))
    contact.save(update_fields=["standing"])
    return contact.standing - before
