"""Recording where the crew met a contact."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.sessions.services import stories
from campaign.story.models import Appearance, Contact
from rules.errors import Conflict


def record_meeting(contact: Contact) -> None:
    """Note that the crew met them in the session in play, if there is one. Call inside locked()."""
    if session := contact.campaign.sessions.in_play().first():
        contact.appearances.get_or_create(session=session, fight=None)


def meet(*, contact: Contact, by: Member) -> None:
    """Record, on a GM's word, that the crew has met them in the session in play."""
    by.require_gm()
    with locked(by.campaign, contact) as campaign:
        if not campaign.sessions.in_play().exists():
            raise Conflict("No session is being played. Open one first.")
        record_meeting(contact)


def forget(*, appearance: Appearance, by: Member) -> None:
    by.require_gm()
    with locked(by.campaign, appearance):
        appearance.delete()
        stories.retell([appearance.session])
