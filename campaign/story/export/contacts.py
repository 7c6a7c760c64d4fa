"""People and factions in an export."""

from typing import Any

from campaign.core.export import checks
from campaign.core.export.ids import InDocument, InText, NewId
from campaign.core.export.sections import Section, add_sections
from campaign.crews.models import Campaign
from campaign.encounters.export import check_findings
from campaign.pictures.faces import seed_from
from campaign.story.models import Appearance, Contact, Favour, Pin, StandingChange, Tie
from campaign.story.services.introducing import introduce_faction
from rules.encounters.findings import Finding

OF_CONTACT = "contact__campaign"


class OwnEnemy(InText):
    """How an answer in a stat block names an enemy of the GM's own. Each game adds its pattern."""

    def renumber(self, value: Any, new_id: NewId) -> Any:
        return super().renumber(value, new_id) if isinstance(value, str) else value


OWN_ENEMY = OwnEnemy()


def register() -> None:
    """Add this app's models to every export and import."""
    add_sections(
        Section(
            "contacts",
            Contact,
            "id note role face_seed world faction standing throws encounter finding",
            optional="stat_block fleet_names",
            is_new=True,
            embedded_ids={"stat_block": InDocument({"*": OWN_ENEMY})},
            field_checks={
                "throws": checks.list_of(checks.parses_as(Finding)),
                "stat_block": checks.of_type(dict[str, str | int | bool]),
                "fleet_names": checks.of_type(list[str]),
            },
            after_import=_add_missing_contacts,
            row_checker=checks.each_row(lambda contact: check_findings(contact.thrown)),
        ),
        Section(
            "standing_changes",
            StandingChange,
            "id contact steps reason is_secret session at",
            via=OF_CONTACT,
            is_new=True,
        ),
        Section(
            "favours",
            Favour,
            "id contact character crew_owes text amount state request",
            is_new=True,
        ),
        Section(
            "appearances",
            Appearance,
            "id contact session fight combatant",
            via=OF_CONTACT,
            is_new=True,
        ),
        Section(
            "pins",
            Pin,
            "id contact character world job x y is_placed_by_secrets",
            is_new=True,
        ),
        Section("ties", Tie, "id source target label is_secret", is_new=True),
    )


def _add_missing_contacts(campaign: Campaign) -> None:
    """Make the contacts that an older file lacks: for notes on people, and the fleet's factions."""
    notes = campaign.notes.filter(kind__in=Contact.KINDS, contact=None).only("title")
    Contact.objects.bulk_create(
        Contact(campaign=campaign, note=note, face_seed=seed_from(note.title)) for note in notes
    )
    known = {
        name for each in campaign.contacts.values_list("fleet_names", flat=True) for name in each
    }
    for name in sorted({*campaign.starships.values_list("faction", flat=True)} - known - {""}):
        introduce_faction(campaign, name, campaign.created_at)
