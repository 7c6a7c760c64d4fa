"""What hoses, endowments and the parts of a vehicle have in common."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, NamedTuple

from rules.catalogue import Entry
from rules.homebrew.plain_effects import Effect


class Tier(NamedTuple):
    """One grade or kind of a trait, with its price in DP."""

    key: str
    name: str
    points: int = 0


def flat(points: int) -> tuple[Tier, ...]:
    """Return the tiers of a trait that has only one, at this price."""
    return (Tier("", "", points),)


@dataclass(frozen=True)
class Trait(Entry):
    """An endowment, a hose or a part of a vehicle."""

    tiers: tuple[Tier, ...]
    most: int | None = 1
    """Points, for each subject if it has any. None for no limit."""
    _: KW_ONLY
    asks: str = ""
    """What has to be named when it is taken. It can then be taken again for something else."""
    kinds: tuple[Tier, ...] = ()
    """What can be named, if that is a closed list. A kind can have a price of its own."""
    excludes: tuple[str, ...] = ()
    """Keys, or `key:kind`. It works both ways."""
    creation_only: bool = False
    shared: bool = False
    """All of a character's shapes have it (N18)."""
    effects: Sequence[Effect] = ()
    """Of each point, if it is homebrew. The rules know each of the book's by its key."""

    pays: ClassVar[bool] = False

    @property
    def note(self) -> str:
        """What each of its points does, if it is homebrew."""
        return " · ".join(map(str, self.effects))

    @property
    def facts(self) -> list[str]:
        priced = [*self.tiers, *(kind for kind in self.kinds if kind.points)]
        if len({tier.points for tier in priced}) == 1:
            priced = [*flat(priced[0].points)]
        sign = "+" if self.pays else ""
        each = "" if self.most == 1 else " a point"
        facts = [f"{tier.name} {sign}{tier.points} DP{each}".strip() for tier in priced]
        if self.most not in (1, None):
            facts.append(f"Up to {self.most}")
        if self.creation_only:
            facts.append("At creation only")
        if self.shared:
            facts.append("For all shapes")
        return [*facts, *map(str, self.effects)]


@dataclass(frozen=True)
class Hose(Trait):
    """A drawback, which pays its points instead of costing them."""

    pays = True


MOST_DICE = 20
"""The book puts no limit on Gifted or Inept, and a table does."""
