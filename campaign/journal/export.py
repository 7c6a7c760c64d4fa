"""Notes and their links in an export."""

from campaign.core.export.sections import Section, add_sections
from campaign.journal.models import Link, Note


def register() -> None:
    add_sections(
        Section(
            "notes", Note, "id kind title body gm_part secret session done author editor edited_at"
        ),
        Section(
            "links",
            Link,
            "id source name in_gm_part note character world item person",
            via="source__campaign",
        ),
    )
