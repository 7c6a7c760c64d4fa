"""A character's biography and private notes."""

from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Member
from rules.errors import Conflict


class StaleStory(Conflict):
    """The story was saved from somewhere else after this page was opened."""

    pass


def write(*, character: Character, biography: str, notes: str, version: int, by: Member) -> None:
    """Save a character's biography and private notes, unless they have changed since `version`."""
    with locked(by.campaign, character):
        character.require_control(by)
        if version != character.story_version:
            raise StaleStory(
                "These were saved from somewhere else after you opened this page. Your text is "
                "still here and the saved text is shown below. Save again to replace it."
            )
        character.biography = biography
        character.notes = notes
        character.story_version += 1
        character.save()
