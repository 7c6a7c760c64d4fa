"""Scenes and showings in an export."""

from campaign.core.export.sections import Section, add_sections
from campaign.screen.models import Scene, Showing


def register() -> None:
    """Add this app's models to every export and import."""
    add_sections(
        Section("scenes", Scene, "id note position is_played", is_new=True),
        Section(
            "showings",
            Showing,
            "id session note world was_secret",
            left_out="unseen_by",
            is_new=True,
        ),
    )
