"""What scenes and showings plug into the journal, open pages and the recap."""

from campaign.crews.models import Member
from campaign.journal import hooks as journal
from campaign.journal.models import Note, Subject
from campaign.live.hooks import SHOWN
from campaign.screen.selectors import recap
from campaign.screen.selectors.unseen import unseen_by_member
from campaign.screen.services import scenes
from campaign.sessions import hooks as sessions


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    journal.DETAILS[Subject.SCENE] = SceneDetails()
    sessions.STORY[sessions.Part.SHOWN] = recap.shown
    SHOWN.append(unseen_by_member)


class SceneDetails(journal.Details):
    def after_saving(self, note: Note, by: Member) -> None:
        scenes.give_a_place(note)
