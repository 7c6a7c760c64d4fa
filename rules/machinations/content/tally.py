"""Effects gathered from traits, skills, conditions and gear, each with its source."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from rules.catalogue import Catalogue
from rules.explained import Explained
from rules.machinations.content.effects import (
    Adjust,
    Attack,
    Effect,
    Feature,
    Multiply,
    NaturalArmour,
    Pick,
)
from rules.machinations.content.stats import Target
from rules.machinations.content.traits import Trait

E = TypeVar("E", bound=Effect)

DICE = (2, 3, 4, 6, 8, 10, 12)


def stepped(sides: int, steps: int) -> int:
    """Return the sides of the die that is so many sizes up, stopping at d12 (M5)."""
    return DICE[min(DICE.index(sides) + steps, len(DICE) - 1)]


def worn_down(sides: int, steps: int) -> int:
    """Return the sides of an armour die so many sizes down.

    Below d4 come a flat 1 and then 0 (M22).
    """
    smaller = [each for each in (12, 10, 8, 6, 4, 1) if each < sides]
    sizes = [sides, *smaller]
    return sizes[steps] if steps < len(sizes) else 0


@dataclass
class Tally:
    """A list of effects with their sources, from which totals are worked out."""

    effects: list[tuple[str, Effect]] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.effects + other.effects)

    def add(self, source: str, effects: Iterable[Effect], picks: Mapping[str, str] = {}) -> None:
        """Add a source's effects, and those of the option that `picks` chooses for each `Pick`."""
        for effect in effects:
            self.effects.append((source, effect))
            if isinstance(effect, Pick):
                for option in effect.options:
                    if option.key == picks.get(effect.key):
                        self.add(source, option.effects, picks)

    def add_traits(
        self, catalogue: Catalogue[Trait], traits: Mapping[str, int], picks: Mapping[str, str] = {}
    ) -> None:
        """Add the effects of these traits, once for each pick that stacks."""
        for trait in catalogue.among(traits):
            if count := traits.get(trait.key):
                self.add(trait.name, [*trait.effects] * (count if trait.stacks else 1), picks)

    def add_features(self, features: Iterable[Feature], picks: Mapping[str, str] = {}) -> None:
        """Add the effects of these witch-marks or conditions."""
        for feature in features:
            self.add(feature.name, feature.effects, picks)

    def of(self, kind: type[E]) -> Iterator[tuple[str, E]]:
        """Return each effect of this type, with its source."""
        return ((source, effect) for source, effect in self.effects if isinstance(effect, kind))

    def adjustments(self, target: Target) -> list[tuple[str, int]]:
        """Return one part for each source that always adds to the target."""
        sums: Counter[str] = Counter()
        for source, effect in self.of(Adjust):
            if effect.target is target and not effect.when:
                sums[source] += effect.amount
        return list(sums.items())

    def total(self, target: Target, *base: tuple[str, int]) -> Explained:
        """Return the base parts and every adjustment to the target, as one total."""
        return Explained.of(*base, *self.adjustments(target))

    def multiplied(
        self, target: Target, total: Explained, rounded: Callable[[Fraction], int]
    ) -> Explained:
        """Return the total after every multiplier, largest first, rounding only at the end."""
        exact = Fraction(total.value)
        for source, effect in sorted(self.of(Multiply), key=lambda found: -found[1].factor):
            if effect.target is target:
                exact *= effect.factor
                total = total.brought_to(rounded(exact), f"{source} ×{float(effect.factor):g}")
        return total

    @property
    def natural_attacks(self) -> list[Attack]:
        """One attack of each name. Every repeat steps its die up."""
        by_name: dict[str, Attack] = {}
        for _, attack in self.of(Attack):
            first = by_name.get(attack.name)
            by_name[attack.name] = (
                replace(first, sides=stepped(first.sides, 1)) if first else attack
            )
        return list(by_name.values())

    @property
    def natural_armour(self) -> tuple[str, int] | None:
        """The source and sides of the best die of natural armour, if there is one (M22)."""
        dice = [
            (source, stepped(hide.sides, count - 1))
            for (source, hide), count in Counter(self.of(NaturalArmour)).items()
        ]
        return max(dice, key=lambda die: die[1], default=None)
