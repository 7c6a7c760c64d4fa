"""What a psi power can do, as data. A power lists its effects, and a fight carries them out."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rules.dice import Roller, roll_total
from rules.explained import Explained


class Aim(Enum):
    """Whom a power is used on."""

    SELF = auto()
    ONE = auto()
    ONE_OR_SELF = auto()
    """With nobody chosen, it is for its user."""
    SEVERAL = auto()
    AROUND = auto()
    """Everyone within its reach of its user."""
    AREA = auto()
    """Everyone within its reach of a chosen place."""


class Range(Enum):
    """How far away a target can be, on a map."""

    TOUCH = auto()
    REACH = auto()
    """As many metres as the power's `reach`."""
    SIGHT = auto()
    ANY = auto()


class Affects(Enum):
    """What a power can take hold of."""

    ANYTHING = auto()
    CREATURES = auto()
    NO_STRONGER = auto()
    """Creatures with no more Hit Dice than its user has levels."""
    PLANTS = auto()
    CORPSES = auto()


@dataclass(frozen=True)
class Amount:
    """Some dice and a number, which may grow with the level of the power's user."""

    dice: str = ""
    flat: int = 0
    per_level: int = 0
    die_per_level: int = 0
    """The sides of a die that is rolled once for each level."""

    def roll(self, level: int, roll: Roller) -> Explained:
        """Roll it for this level, and return the total under a label such as `1d6+9`."""
        dice = f"{level}d{self.die_per_level}" if self.die_per_level else self.dice
        fixed = self.flat + self.per_level * level
        terms = [str(each) for each in (dice, fixed) if each]
        return Explained.of(("+".join(terms), sum(roll_total(each, roll) for each in terms)))


THE_LEVEL = Amount(per_level=1)


@dataclass(frozen=True)
class PowerEffect:
    """One thing that a power does to the targets that have not resisted it."""


@dataclass(frozen=True)
class Prompt(PowerEffect):
    """Asks the GM for what only they can give. An `amount` is rolled into the `{}` of `result`."""

    text: str
    amount: Amount | None = None
    result: str = ""


@dataclass(frozen=True)
class Damage(PowerEffect):
    """Hurts each target, unless it `is_divided` among them by its user."""

    amount: Amount
    kind: str = "psychic"
    is_divided: bool = False


@dataclass(frozen=True)
class Quake(PowerEffect):
    """Floors and hurts each target, and damages the buildings whatever they roll."""

    amount: Amount
    to_buildings: Amount


@dataclass(frozen=True)
class Slay(PowerEffect):
    """Kills outright. With `most`, it has only so many hit points of damage to do it with."""

    most: int | None = None


@dataclass(frozen=True)
class Heal(PowerEffect):
    """Gives back hit points: all of them, if there is no `amount`."""

    amount: Amount | None = None
    adds_patients_level: bool = False


@dataclass(frozen=True)
class Purge(PowerEffect):
    """Cures every affliction of these `kinds`, and one each of those with these `keys`."""

    kinds: Sequence[str]
    keys: Sequence[str] = ()
    ends_ailments: bool = False
    """Whether it also ends a fight's bleeding, burning, paralysis and so on."""


@dataclass(frozen=True)
class Meditate(PowerEffect):
    """After a day and a passed save, heals its user fully and earns what the `prompt` says."""

    prompt: str


@dataclass(frozen=True)
class Give(PowerEffect):
    """Gives one of a fight's conditions, for the whole fight unless it has `turns`."""

    condition: str
    turns: Amount | None = None
    count: Amount | None = None
    metres: Amount | None = None
    """The condition's own distance, where that is not the power's reach."""


@dataclass(frozen=True)
class Afflict(PowerEffect):
    """Gives one of the conditions that outlast a fight."""

    condition: str


@dataclass(frozen=True)
class Bind(PowerEffect):
    """Holds the target at once. The power's save is then for getting free."""

    turns: Amount


@dataclass(frozen=True)
class LendLevels(PowerEffect):
    """Lends the hit points and the attack bonus of some more levels."""

    levels: Amount
    turns: Amount


@dataclass(frozen=True)
class ExtraTurns(PowerEffect):
    """Gives its user the actions and attacks of further turns, at once."""

    turns: Amount


@dataclass(frozen=True)
class EndFear(PowerEffect):
    """Brings back someone who has run from a Fear Attack."""


@dataclass(frozen=True)
class Jam(PowerEffect):
    """Jams the target's guns, or clears a jam."""


@dataclass(frozen=True)
class CancelPower(PowerEffect):
    """Ends the highest power on the target, and costs at least that one's level."""


@dataclass(frozen=True)
class MakePermanent(PowerEffect):
    """Stops the highest timed power on the target from running out."""


@dataclass(frozen=True)
class Weather(PowerEffect):
    """Brings down mist or fog on the fight, or lifts it."""


@dataclass(frozen=True)
class SensePsi(PowerEffect):
    """Prompts the GM with everyone in sight who has a power."""


@dataclass(frozen=True)
class Charm(PowerEffect):
    """Keeps each target from turning on the power's user."""


@dataclass(frozen=True)
class SwapMinds(PowerEffect):
    """Puts each of two bodies on the other's side."""


@dataclass(frozen=True)
class RaiseDead(PowerEffect):
    """Makes servants of corpses, with a Hit Die for each level shared among them."""


@dataclass(frozen=True)
class Carry(PowerEffect):
    """Moves the target in a straight line, by up to so many metres."""

    metres: float
    kilos_a_level: int | None = None


@dataclass(frozen=True)
class Sustain(PowerEffect):
    """Lets its user use the power again for no Psi Points, while it has this condition."""

    condition: str
    turns: Amount


@dataclass(frozen=True)
class Step(PowerEffect):
    """Puts its user at any place within the power's reach, whatever lies between."""


@dataclass(frozen=True)
class Teleport(PowerEffect):
    """Takes its user and any passengers to a place on the map, or out of the fight."""


@dataclass(frozen=True)
class Wall(PowerEffect):
    """Raises a wall that nothing passes."""

    metres_a_level: int
    hit_points: Amount
    turns: Amount
