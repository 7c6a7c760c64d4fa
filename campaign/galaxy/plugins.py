"""What the crew's route tells in a recap."""

from campaign.galaxy.selectors import recap
from campaign.sessions.hooks import STORY, Part


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    STORY[Part.JOURNEYS] = recap.journeys
