"""Moving a contact's standing with the crew, and taking a move back."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.encounters.models import findings_as_json
from campaign.story.models import Contact, StandingChange
from campaign.story.models.contacts import BEST, WORST
from rules.encounters import attitudes
from rules.encounters.findings import Finding

MOST_THROWS = 20


def move(
    *, contact: Contact, steps: int, reason: str = "", is_secret: bool = False, by: Member
) -> StandingChange:
    """Move the standing as far as the ladder allows, and record why.

    What is recorded while a contact is secret stays secret once they are revealed.
    """
    by.require_gm()
    with locked(by.campaign, contact) as campaign:
        return contact.standing_changes.create(
            steps=_shift(contact, steps),
            reason=reason,
            is_secret=is_secret or contact.note.secret,
            session=campaign.sessions.in_play().first(),
        )


def move_to(
    *, contact: Contact, standing: int, reason: str = "", is_secret: bool = False, by: Member
) -> None:
    """Move the standing to this step, and record why. With no move and no reason, do nothing."""
    by.require_gm()
    with locked(by.campaign, contact):
        if (steps := standing - contact.standing) or reason:
            move(contact=contact, steps=steps, reason=reason, is_secret=is_secret, by=by)


def influence(
    *, contact: Contact, by: Member, skill: int | None, dm: int = 0, who: str = ""
) -> Finding:
    """Throw to win a contact over, move their standing by the result, and return that."""
    by.require_gm()
    with locked(by.campaign, contact):
        after, found = attitudes.influence(contact.standing, skill, dm, by.roll)
        if who:
            found = found.with_changes(label=f"Influence by {who}")
        if steps := after - contact.standing:
            move(contact=contact, steps=steps, reason=f"{found.label}: {found.name}", by=by)
        contact.throws = [*findings_as_json([found]), *contact.throws][:MOST_THROWS]
        contact.save(update_fields=["throws"])
        return found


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
