"""What people, jobs and rewards tell in a recap."""

from campaign.sessions.hooks import STORY, Part
from campaign.story.selectors import recaps


def register() -> None:
    STORY[Part.MEETINGS] = recaps.meetings
    STORY[Part.JOBS] = recaps.jobs
    STORY[Part.REWARDS] = recaps.rewards
