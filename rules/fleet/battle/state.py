"""All that is stored of a battle."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from rules.explained import Explained, Part
from rules.fleet import fate
from rules.fleet.battle.hex_map import Chart
from rules.fleet.ship_state import Vessel
from rules.fleet.skills import Phase
from rules.wording import listed


class Unit(NamedTuple):
    """A ship or, with a `part`, one of its squadrons, its squads of marines, or its crew."""

    ship: int
    part: str = ""


class Sortie(BaseModel):
    """A squadron in flight, drones that are out, or marines on another ship."""

    since: int
    zone: str = ""
    host: int | None = None
    """The ship that it sticks to, or is aboard."""


class Turn(BaseModel):
    """What a ship has done in this exchange."""

    actions: int = 0
    brain_actions: int = 0
    used: list[str] = []
    reserved: list[str] = []
    defences: dict[str, list[int]] = {}
    thrust: int = 0
    lent: bool = False
    """An ally has lent it Tactical Genius."""


class Intel(BaseModel):
    """What one side has learnt of a ship by scanning it."""

    aspects: list[str] = []
    stunts: list[str] = []
    skills: list[str] = []


class Ship(Vessel):
    """A ship's copy in a battle, with all that lasts only as long as the battle."""

    side: str
    zone: str
    commander: int | None = None
    boosts: dict[str, int] = {}
    sorties: dict[str, Sortie] = {}
    turn: Turn = Turn()
    spent: list[str] = []
    """The stunts that work once a battle."""
    known: dict[str, Intel] = {}
    """What each other side has scanned."""
    captured: bool = False
    prize_crew: Unit | None = None
    suffered: int = 0
    """Consequences, in this battle."""
    winnings: int = 0
    """Fate points that were bid or spent against it, and that it gets at the end."""
    conceded: bool = False

    @property
    def unit(self) -> Unit:
        """The ship itself, as opposed to one of its squadrons or its marines."""
        return Unit(self.id)


class Aspect(BaseModel):
    """A phrase that is in play, and that a ship can invoke."""

    text: str
    side: str = ""
    """Whose its free invokes are."""
    invokes: int = 0
    lasts: Literal["battle", "exchange", "use"] = "battle"
    ships: list[str] = []
    """The names of those that made it or, for a consequence, that suffer it."""

    @property
    def whose(self) -> str:
        """Their names as possessives. Empty for one that belongs to the scene."""
        return listed(f"{name}’s" for name in self.ships) if self.ships else ""


class Roll(BaseModel):
    """One side of a `Contest`."""

    unit: Unit
    parts: list[Part]
    dice: list[int] = []
    passive: bool = False
    """It has no dice unless its ship chooses to oppose."""
    steady: bool = False
    """Its dice are thrown once an exchange."""
    pools: list[str] = []
    """The systems whose Boosts can be spent on it."""
    drawn: list[str] = []
    """The pools that are already committed to this roll."""
    boosts: int = 0
    paid: list[str] = []
    """The aspects that a fate point has been spent on."""
    stands: bool = False

    @property
    def total(self) -> Explained:
        """The roll's bonuses and, once they are thrown, its dice."""
        thrown = [Part(fate.faces(self.dice), sum(self.dice))] if self.dice else []
        return Explained((*self.parts, *thrown))


Action = Literal[
    "advantage", "attack", "board", "haul", "jam", "mend", "replenish", "sabotage", "scan", "speed"
]


class Contest(BaseModel):
    """A roll that has been called for. Each side may spend on it until both let it stand."""

    kind: Literal["contest"] = "contest"
    action: Action
    title: str
    roll: Roll
    against: Roll | None = None
    difficulty: int = 0
    subject: str = ""
    """The track, the pool or the new aspect that it is about."""
    is_brief: bool = False
    is_melee: bool = False
    is_riposte: bool = False
    """It happens at the same moment as the contest before, so it comes ahead of that one's hit."""
    twist: bool = False
    """A shift is traded for an opening, or a failure is bought off."""
    defending: bool = False
    """The defender has the floor."""

    @property
    def rolls(self) -> list[Roll]:
        """The acting side's roll and, if it is opposed, the other side's."""
        return [self.roll, self.against] if self.against else [self.roll]

    @property
    def shifts(self) -> int:
        """By how much the acting side is ahead. Below 0, it is behind."""
        return self.roll.total.value - (
            self.against.total.value if self.against else self.difficulty
        )


class Hit(BaseModel):
    """Damage that a ship has yet to absorb."""

    kind: Literal["hit"] = "hit"
    ship: int
    track: str
    shifts: int
    by: int | None = None
    is_melee: bool = False


class Naming(BaseModel):
    """A consequence waits for its words. `rival` may outbid `chooser` for the say."""

    kind: Literal["naming"] = "naming"
    ship: int
    at: int
    """Its place among the ship's consequences."""
    chooser: int
    rival: int | None = None
    bids_left: int = 0
    by: int | None = None


class Questions(BaseModel):
    """The `count` of questions that a scan lets `ship` ask `about` another."""

    kind: Literal["questions"] = "questions"
    ship: int
    about: int
    count: int


class Shuttles(BaseModel):
    """Marines in flight, whom `ship` may shoot at."""

    kind: Literal["shuttles"] = "shuttles"
    ship: int
    marines: Unit


class Assault(BaseModel):
    """What boarders are doing, for the defenders to answer."""

    kind: Literal["assault"] = "assault"
    ship: int
    marines: Unit
    order: Literal["crew", "systems", "advantage", "withdraw"]
    aspect: str = ""


class Homecoming(BaseModel):
    """Withdrawing marines who are about to reach their own ship."""

    kind: Literal["homecoming"] = "homecoming"
    marines: Unit


Pending = Contest | Hit | Naming | Questions | Shuttles | Assault | Homecoming


class State(BaseModel):
    chart: Chart = Chart()
    ships: list[Ship] = []
    sides: list[str] = []
    """All that there have been, in order."""
    aspects: list[Aspect] = []
    exchange: int = 0
    """0 until it starts."""
    phase: Phase = Phase.STRATEGY
    up: int | None = None
    done: list[int] = []
    """The ships that have had their turn in this phase."""
    pending: list[Annotated[Pending, Field(discriminator="kind")]] = []
    """What must be settled, in order, before the turn goes on."""
    over: bool = False
    moves: int = 0
    """How many have been made, so that a stale page can be told from a fresh one."""

    @property
    def started(self) -> bool:
        return bool(self.exchange)

    @property
    def contest(self) -> Contest | None:
        """The roll that is being settled, if that is what the battle is waiting for."""
        first = self.pending[0] if self.pending else None
        return first if isinstance(first, Contest) else None
