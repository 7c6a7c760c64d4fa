"""Notes, their links and their pictures in an export."""

from campaign.core.export.sections import Section, add_sections
from campaign.journal.models import Link, Note, Picture


def register() -> None:
    add_sections(
        Section(
            "notes",
            Note,
            "id kind title body gm_part secret session done author editor edited_at",
            optional="deleted_at is_locked portrait",
        ),
        Section(
            "links",
            Link,
            "id source name in_gm_part note character world item",
            optional="fateship fight battle",
            via="source__campaign",
        ),
        Section("pictures", Picture, "id name webp uploader", is_new=True),
    )
