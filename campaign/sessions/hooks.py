"""What games, the combat tracker and the story plug into a session."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple, Protocol

from django.forms import Form
from pydantic import BaseModel

from campaign.characters.models import Character
from campaign.crews.models import Campaign, Member
from campaign.sessions.forms.awards import AwardForm
from campaign.sessions.models import Award, Session
from rules.fights.scene import Offer
from rules.parsing import Json


class Upkeep:
    """What a game does as a session opens and as its shore leave closes. By default, nothing.

    Each method is called inside locked().
    """

    def arrive(self, session: Session, character: Character, by: Member) -> None:
        """Pay a character's income for joining a session that has opened, at most once."""

    def depart(self, session: Session, character: Character, by: Member) -> None:
        """Undo what `arrive` did."""

    def before_evaporating(self, session: Session, at_stake: Mapping[Character, int]) -> None:
        """Act as a shore leave closes, given what each of the crew is about to lose.

        It may spend that, from the purses of these very objects, which are not read again.
        """

    def close(self, session: Session, losses: Mapping[Character, int]) -> None:
        """Finish a shore leave in which these characters have just lost these amounts."""

    def stories(self, session: Session) -> Mapping[Character, Sequence[str]]:
        """Return sentences for the recap, each to follow its character's name."""
        return {}

    def paragraphs(self, session: Session) -> Sequence[str]:
        """Return whatever else the recap should say of a shore leave that has closed."""
        return []


class GameSessions(NamedTuple):
    """One game's part in a session."""

    award_forms: Sequence[type[AwardForm]]
    award_documents: Mapping[str, type[BaseModel]]
    """By kind of award, the document that an imported one must be."""
    ending_form: type[Form] = Form
    """Its fields are those of `Game.ending`."""
    upkeep: Upkeep = Upkeep()


GAMES: dict[str, GameSessions] = {}


class RunningFight(NamedTuple):
    id: int
    name: str
    address: str


class UnawardedFight(NamedTuple):
    """A finished fight, with the awards that it offers."""

    id: int
    name: str
    offers: Sequence[Offer]
    is_recent: bool
    """It was fought in the session that is in play."""


class Fights(Protocol):
    """What ending a session needs from the combat tracker."""

    def running(self, campaign: Campaign) -> RunningFight | None: ...

    def finish(self, fight_id: int, by: Member) -> None:
        """End a running fight, as its Finish button does."""

    def unawarded(self, by: Member) -> list[UnawardedFight]:
        """Return the finished fights that still have something to award, oldest first."""

    def mark_awarded(self, fight_id: int, session: Session | None, by: Member) -> None:
        """Record that a finished fight was awarded in the session or, with none, passed over."""


fights: Fights
"""Set by `combat`."""


class Worth(NamedTuple):
    """What a story reward pays."""

    award: Json | None = None
    """One of the game's own."""
    paid_ahead: int = 0
    """How much of that award's loot the crew already has. It still counts for XP."""


class Rewards(Protocol):
    """The awards that change the story, such as a favour or a job's pay. Every game has them."""

    kinds: Collection[str]
    form: type[AwardForm]

    def worth(self, kind: str, sent: Json, campaign: Campaign) -> Worth:
        """Check one, and return what it pays."""

    def give(self, award: Award, sent: Json, by: Member) -> None:
        """Label one that has just been saved, and make it take effect. Call inside locked()."""

    def take_back(self, award: Award, by: Member) -> None:
        """Undo what `give` did, or refuse. Call inside locked()."""


rewards: Rewards
"""Set by `story`."""


class Part(IntEnum):
    """The parts of a session's story, in the order that a recap tells them."""

    JOURNEYS = auto()
    MEETINGS = auto()
    SHOWN = auto()
    FIGHTS = auto()
    BATTLES = auto()
    JOBS = auto()
    REWARDS = auto()


STORY: dict[Part, Callable[[Session], Iterable[str]]] = {}
"""What tells each part, as paragraphs of Markdown that hold nothing secret.

`selectors/story.py` has the helpers to write them with. Call `stories.retell` when a part of a
session that has paid out changes.
"""

without_secrets: Callable[[str, Campaign], str]
"""Returns a text with its links to whatever players cannot see blanked out. Set by `journal`."""

AFTER_SETTLING: list[Callable[[Session], None]] = []
"""Called inside locked() when the time after a session is over, and again after a reopening.

That is when its shore leave closes or, in a game that has none, when it has paid out.
"""


class DigestLine(NamedTuple):
    text: str
    url: str
    member_id: int | None = None
    """The only member who is told. With none, every player is."""


DIGEST: list[Callable[[Session], Iterable[DigestLine]]] = []
"""What adds lines to the players' digests as a shore leave first closes. None may be secret."""
