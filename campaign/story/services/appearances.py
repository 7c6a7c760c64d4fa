"""Recording where the crew met a contact."""

from campaign.story.models import Contact


def record_meeting(contact: Contact) -> None:
    """Note that the crew met them in the session in play, if there is one. Call inside locked()."""
    if session := contact.campaign.sessions.in_play().first():
        contact.appearances.get_or_create(session=session, fight=None)
