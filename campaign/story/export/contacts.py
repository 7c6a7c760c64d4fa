"""People and factions in an export."""

from campaign.core.export import checks
from campaign.core.export.sections import Section, add_sections
from campaign.crews.models import Campaign
from campaign.encounters.export import check_findings
from campaign.pictures.faces import seed_from
from campaign.story.models import Appearance, Contact, Favour, StandingChange
from rules.encounters.findings import Finding

OF_CONTACT = "contact__campaign"


def register() -> None:
    add_sections(
        Section(
            "contacts",
            Contact,
            "id note role face_seed world faction standing throws encounter finding",
            is_new=True,
            field_checks={"throws": checks.list_of(checks.parses_as(Finding))},
            after_import=_give_notes_their_contacts,
            row_checker=checks.each_row(lambda contact: check_findings(contact.thrown)),
        ),
        Section(
            "standing_changes",
            StandingChange,
            "id contact steps reason is_secret session at",
            via=OF_CONTACT,
            is_new=True,
        ),
        Section("favours", Favour, "id contact character crew_owes text amount state", is_new=True),
        Section("appearances", Appearance, "id contact session fight", via=OF_CONTACT, is_new=True),
    )


def _give_notes_their_contacts(campaign: Campaign) -> None:
    """Make a contact for each note on a person that has none, as in an older file."""
    notes = campaign.notes.filter(kind__in=Contact.KINDS, contact=None).only("title")
    Contact.objects.bulk_create(
        Contact(campaign=campaign, note=note, face_seed=seed_from(note.title)) for note in notes
    )
