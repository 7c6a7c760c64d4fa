"""What people and factions plug into the journal."""

from campaign.crews.models import Member
from campaign.journal import hooks as journal
from campaign.journal.models import Note
from campaign.story.models import Contact


def register() -> None:
    for kind in Contact.KINDS:
        journal.DETAILS[kind] = ContactDetails()


class ContactDetails(journal.Details):
    def after_saving(self, note: Note, by: Member) -> None:
        Contact.objects.get_or_create(campaign=note.campaign, note=note)
