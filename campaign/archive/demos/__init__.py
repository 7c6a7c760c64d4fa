"""A demo campaign for each game, played through the real services.

Each module or package is named by its game's key, and has a `load(user)` and a `WELCOME`.
"""

from collections.abc import Callable, Sequence

from campaign.characters.models import Character
from campaign.characters.services import biography as story
from campaign.characters.services import revisions as characters
from campaign.crews.models import Member
from campaign.sessions.models import Session
from campaign.sessions.services import payout, reports
from campaign.sessions.services import planning as sessions
from rules.parsing import Json


def recruit(
    gm: Member, name: str, biography: str, build: Json, rolls: Json | None = None
) -> Character:
    """Create a demo character with a biography. The GM plays the first one."""
    player = None if gm.characters.exists() else gm
    character = characters.create(name=name, build=build, rolls=rolls, player=player, by=gm)
    story.write(character=character, biography=biography, notes="", version=0, by=gm)
    return character


def play(
    gm: Member,
    crew: Sequence[Character],
    title: str,
    *awards: Json,
    events: Callable[[], None] = lambda: None,
    **ending: object,
) -> Session:
    """Plan and open a session, let its `events` happen, and pay it out with these awards."""
    session = sessions.plan(title=title, attending=crew, by=gm)
    sessions.open_session(session=session, by=gm)
    events()
    reports.end(session=session, report=reports.Report(ending=ending, add=awards), by=gm)
    payout.pay_out(session)  # Done here so that the demo is whole when it opens.
    return session
