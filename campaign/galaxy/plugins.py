"""What the crew's route tells in a recap."""

from campaign.galaxy.selectors import recap
from campaign.sessions.hooks import STORY, Part


def register() -> None:
    STORY[Part.JOURNEYS] = recap.journeys
