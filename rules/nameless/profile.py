"""A creature's Ratings and other totals, with whichever switchable endowments are on (N8, N9)."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.explained import Explained
from rules.game import Modifier
from rules.homebrew.plain_effects import Adjust
from rules.nameless.catalogues import Content
from rules.nameless.creatures import Creature, Holding
from rules.nameless.endowments import ALWAYS, EXTRAS, QUICK_CASH, TRAINING
from rules.nameless.ratings import QUALITIES, Rated
from rules.parsing import folded

SWITCHES = ("enlarge", "shrink", "amass")


class Rating(NamedTuple):
    """A creature's total in one Quality, skill or ability."""

    ref: str
    """Its key, and after a colon any subject."""
    name: str
    entry: Rated
    total: Explained

    @property
    def note(self) -> str:
        """What each of its points does besides, if it is homebrew."""
        return " · ".join(map(str, self.entry.effects))


@dataclass(frozen=True)
class Profile:
    """A creature's totals, with the GM's modifiers and the endowments that are switched on."""

    creature: Creature
    modifiers: Sequence[Modifier] = ()
    switched_on: Collection[str] = ()
    counts_effects: bool = True
    """Whether the effects of its homebrew are in its totals."""

    @property
    def content(self) -> Content:
        return self.creature.content

    @cached_property
    def _all_modifiers(self) -> list[Modifier]:
        """The effects of its homebrew, and then the GM's and the items' modifiers."""
        effects = (
            Modifier(holding.name, each.target, each.amount)
            for holding in (self.creature.holdings if self.counts_effects else ())
            for each in holding.effects
            if isinstance(each, Adjust)
        )
        return [*effects, *self.modifiers]

    def _modifier_parts(self, key: str) -> list[tuple[str, int]]:
        """Return every modifier to this total, as labelled parts."""
        return [(label, amount) for label, target, amount in self._all_modifiers if target == key]

    def _bought_parts(self, key: str, subject: str | None = None) -> list[tuple[str, int]]:
        """Return the points that were picked in this Rating, as labelled parts."""
        return [part for each in self.creature.holdings_of(key, subject) for part in each.parts]

    def _active_points(self, key: str) -> int:
        """Return the points of Enlarge, Shrink or Amass that are on now."""
        is_on = key in self.switched_on
        return sum(
            each.points
            for each in self.creature.holdings_of(key)
            if is_on or each.tier.key == ALWAYS
        )

    @property
    def switches(self) -> list[str]:
        """The keys of the endowments that it has and could still switch on."""
        return [key for key in SWITCHES if self.creature.points(key) > self._active_points(key)]

    def _quality(self, key: str) -> Explained:
        """Return a Quality's total. Power counts Enlarge and Shrink."""
        start = "At the start", self.creature.source_of(key).allotted.get(key, 1)
        total = Explained.merged([start, *self._bought_parts(key), *self._modifier_parts(key)])
        if key != "power":
            return total
        total = total.plus(("Enlarge", self._active_points("enlarge") * (total.value // 2)))
        sizes = total.value, total.value // 2, total.value // 5 + self._active_points("amass"), 0
        return total.brought_to(sizes[min(3, self._active_points("shrink"))], "Shrink")

    def _rating(self, entry: Rated, subject: str = "") -> Rating:
        """Return a skill's or an ability's total.

        Science stands in for a lower Doctor or Repair.
        """
        free = [self.creature.source_of(entry.key).free_points[entry.key]] if entry.free else []
        parts = [*free, *self._bought_parts(entry.key, subject), *self._modifier_parts(entry.key)]
        total = Explained.merged(parts or [("Untrained", 0)])
        if entry.key in ("doctor", "repair"):
            science = self._rating(self.content.skills["science"]).total.value
            total = Explained.of(("Science", science)) if science > total.value else total
        if not subject:
            return Rating(entry.key, entry.name, entry, total)
        return Rating(f"{entry.key}:{folded(subject)}", f"{entry.name}: {subject}", entry, total)

    @cached_property
    def ratings(self) -> dict[str, Rating]:
        """All that it can roll, by `ref`. A skill can be tried untrained, and an ability cannot."""
        skills = (each for each in self.content.skills if not each.asks)
        untrained = {
            each.key: self._rating(each) for each in skills if each.key not in self.counted
        }
        return self.counted | untrained

    @cached_property
    def counted(self) -> dict[str, Rating]:
        """Its `ratings` without untrained homebrew skills, of which there may be hundreds."""
        content = self.content
        keys = [*content.on_every_sheet, *(each.key for each in self.creature.holdings)]
        keys += [each.target for each in self._all_modifiers if each.amount]
        found = [
            Rating(key, QUALITIES[key].name, QUALITIES[key], self._quality(key))
            for key in self.creature.qualities
        ]
        for entry in (*content.skills.among(keys), *content.abilities.among(keys)):
            subjects = (
                [each.subject for each in self.creature.holdings_of(entry.key)]
                if entry.asks
                else [""]
            )
            found += [self._rating(entry, subject) for subject in subjects]
        return {
            each.ref: each
            for each in found
            if each.total.value or each.entry.key not in self.content.abilities
        }

    @property
    def qualities(self) -> list[Rating]:
        return [each for each in self.counted.values() if each.entry.key in QUALITIES]

    @property
    def skills(self) -> list[Rating]:
        """The skills in which it has any points."""
        return [
            each
            for each in self.counted.values()
            if each.entry.key in self.content.skills and each.total.value
        ]

    @property
    def abilities(self) -> list[Rating]:
        return [each for each in self.counted.values() if each.entry.key in self.content.abilities]

    def value(self, ref: str) -> int:
        """Return its total in a Rating, or 0."""
        return self.counted[ref].total.value if ref in self.counted else 0

    @property
    def brawn(self) -> Explained:
        """A fifth of Power, plus Amass (N8)."""
        fifth = "A fifth of Power", max(0, self.value("power")) // 5
        return Explained.of(
            fifth, ("Amass", self._active_points("amass")), *self._modifier_parts("brawn")
        )

    @property
    def padding(self) -> Explained:
        """What it adds to Power against a fall or a crash."""
        rubber = "Malleability", 2 * self.creature.points("malleability")
        return Explained.of(
            ("Padding", self.creature.points("padding")), rubber, *self._modifier_parts("padding")
        )

    @property
    def armor(self) -> Explained:
        return Explained.of(
            ("Armor", self.creature.points("armor")), *self._modifier_parts("armor")
        )

    @property
    def defence(self) -> Explained:
        """What comes off every attack on it (N14)."""
        speedy = "Speedy", self.creature.points("speedy")
        sense = "Sixth Sense", self.creature.strength("sixth-sense")
        others = self._modifier_parts("defence")
        return Explained.of(("Brawn", self.brawn.value), *self.armor.parts, speedy, sense, *others)

    @property
    def will(self) -> str:
        """The key of its Quality for willpower: Focus, or an animal's Contempt."""
        return "focus" if "focus" in self.creature.qualities else "contempt"

    @property
    def grit(self) -> str:
        """The key of the better of Power and `will`, for where the book allows either."""
        return max("power", self.will, key=self.value)

    @property
    def hoses(self) -> list[Holding]:
        """The drawbacks that it has taken in return for Development Points."""
        return [each for each in self.creature.holdings if each.key in self.content.hoses]

    @property
    def endowments(self) -> list[tuple[Holding, str]]:
        """Its endowments, each with what it comes to in figures."""
        shown = (
            each
            for each in self.creature.holdings
            if each.key in self.content.endowments or each.key in EXTRAS
        )
        return [
            (each, " ".join(self._effect(each)))
            for each in shown
            if each.key not in (QUICK_CASH, *TRAINING)
        ]

    def _effect(self, holding: Holding) -> Iterator[str]:
        """Yield what an endowment comes to for this creature, such as a speed."""
        if holding.effects:
            yield holding.note
        power = self.value("power")
        more = holding.points - 1
        will = self.value(self.will)
        effects = {
            "burrow": f"{power // 2 + more} mph",
            "flight": f"{10 * (will if holding.tier.key == 'mental' else power) + 10 * more:,} mph",
            "hold-breath": f"{max(power, will) + more} min",
            "jump": f"{10 * power + 5 * more:,} ft",
            "speedy": f"{10 * power + 10 * more:,} mph",
            "swim": f"{power + 2 * more} mph",
            "natural-weapon": f"Damage {damage_of(holding):+}",
        }
        if holding.key in effects:
            yield effects[holding.key]
        if holding.key in self.switches and holding.tier.key != ALWAYS:
            switched = Profile(self.creature, self.modifiers, [holding.key])
            yield f"When on: Power {switched.value('power')}, Brawn {switched.brawn.value}"


def damage_of(natural_weapon: Holding) -> int:
    """Return a Natural Weapon's Damage Modifier."""
    if natural_weapon.tier.key == "body":
        return natural_weapon.points
    return natural_weapon.points - 1
