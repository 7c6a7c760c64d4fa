"""Characters that wait to be accepted, in an export. An import's own record belongs to the site."""

from campaign.archive.importing.character_shapes import CharacterFile
from campaign.archive.models import Import, Newcomer
from campaign.core.export import checks
from campaign.core.export.sections import Section, add_sections, leave_out
from campaign.crews.export import NOTICE_ADDRESS


def register() -> None:
    """Add this app's models to every export and import."""
    leave_out(Import)
    NOTICE_ADDRESS.add_page(r"newcomers/(?P<newcomers>\d+)/")
    add_sections(
        Section(
            "newcomers",
            Newcomer,
            "id sender name file",
            is_new=True,
            may_be_deleted=True,
            field_checks={"file": checks.stored_as(CharacterFile)},
        )
    )
