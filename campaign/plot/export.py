"""Rumours and clocks in an export."""

from campaign.core.export.sections import Section, add_sections
from campaign.plot.models import Clock, Rumour


def register() -> None:
    add_sections(
        Section("rumours", Rumour, "id text is_true world is_heard", is_new=True),
        Section(
            "clocks",
            Clock,
            "id name segments filled per_shore_leave is_secret note character",
            is_new=True,
        ),
    )
