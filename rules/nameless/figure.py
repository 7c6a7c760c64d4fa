"""A being's Ratings and other totals, with whichever switchable endowments are on (N8, N9)."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.explained import Explained
from rules.game import Modifier
from rules.nameless.being import Being, Holding
from rules.nameless.catalogues import Content
from rules.nameless.endowments import ALWAYS, EXTRAS, QUICK_CASH, TRAINING
from rules.nameless.ratings import QUALITIES, Rated
from rules.parsing import folded

SWITCHES = ("enlarge", "shrink", "amass")


class Rating(NamedTuple):
    ref: str
    """Its key, and after a colon any subject."""
    name: str
    entry: Rated
    total: Explained


@dataclass(frozen=True)
class Figure:
    being: Being
    modifiers: Sequence[Modifier] = ()
    switched_on: Collection[str] = ()

    @property
    def content(self) -> Content:
        return self.being.content

    def _given(self, key: str) -> list[tuple[str, int]]:
        return [(label, amount) for label, target, amount in self.modifiers if target == key]

    def _bought(self, key: str, subject: str | None = None) -> list[tuple[str, int]]:
        return [part for each in self.being.all(key, subject) for part in each.parts]

    def _active(self, key: str) -> int:
        is_on = key in self.switched_on
        return sum(each.points for each in self.being.all(key) if is_on or each.tier.key == ALWAYS)

    @property
    def switches(self) -> list[str]:
        return [key for key in SWITCHES if self.being.points(key) > self._active(key)]

    def _quality(self, key: str) -> Explained:
        start = "At the start", self.being.source(key).allotted.get(key, 1)
        total = Explained.merged([start, *self._bought(key), *self._given(key)])
        if key != "power":
            return total
        total = total.plus(("Enlarge", self._active("enlarge") * (total.value // 2)))
        sizes = total.value, total.value // 2, total.value // 5 + self._active("amass"), 0
        return total.brought_to(sizes[min(3, self._active("shrink"))], "Shrink")

    def _rating(self, entry: Rated, subject: str = "") -> Rating:
        free = [self.being.source(entry.key).free_points[entry.key]] if entry.free else []
        parts = [*free, *self._bought(entry.key, subject), *self._given(entry.key)]
        total = Explained.merged(parts or [("Untrained", 0)])
        if entry.key in ("doctor", "repair"):
            science = self._rating(self.content.skills["science"]).total.value
            total = Explained.of(("Science", science)) if science > total.value else total
        if not subject:
            return Rating(entry.key, entry.name, entry, total)
        return Rating(f"{entry.key}:{folded(subject)}", f"{entry.name}: {subject}", entry, total)

    @cached_property
    def ratings(self) -> dict[str, Rating]:
        """All that can be rolled. A skill can be tried untrained, and an ability cannot."""
        found = [
            Rating(key, QUALITIES[key].name, QUALITIES[key], self._quality(key))
            for key in self.being.qualities
        ]
        for entry in (*self.content.skills, *self.content.abilities):
            subjects = [each.subject for each in self.being.all(entry.key)] if entry.asks else [""]
            found += [self._rating(entry, subject) for subject in subjects]
        return {
            each.ref: each
            for each in found
            if each.total.value or each.entry.key not in self.content.abilities
        }

    @property
    def qualities(self) -> list[Rating]:
        return [each for each in self.ratings.values() if each.entry.key in QUALITIES]

    @property
    def skills(self) -> list[Rating]:
        return [
            each
            for each in self.ratings.values()
            if each.entry.key in self.content.skills and each.total.value
        ]

    @property
    def abilities(self) -> list[Rating]:
        return [each for each in self.ratings.values() if each.entry.key in self.content.abilities]

    def value(self, ref: str) -> int:
        return self.ratings[ref].total.value if ref in self.ratings else 0

    @property
    def brawn(self) -> Explained:
        fifth = "A fifth of Power", max(0, self.value("power")) // 5
        return Explained.of(fifth, ("Amass", self._active("amass")), *self._given("brawn"))

    @property
    def padding(self) -> Explained:
        rubber = "Malleability", 2 * self.being.points("malleability")
        return Explained.of(
            ("Padding", self.being.points("padding")), rubber, *self._given("padding")
        )

    @property
    def armor(self) -> Explained:
        return Explained.of(("Armor", self.being.points("armor")), *self._given("armor"))

    @property
    def defence(self) -> Explained:
        """What comes off every attack on it (N14)."""
        speedy = "Speedy", self.being.points("speedy")
        sense = "Sixth Sense", self.being.points("sixth-sense")
        return Explained.of(("Brawn", self.brawn.value), *self.armor.parts, speedy, sense)

    @property
    def will(self) -> str:
        """Focus, or an animal's Contempt."""
        return "focus" if "focus" in self.being.qualities else "contempt"

    @property
    def grit(self) -> str:
        """The better, where the book allows Power or Focus."""
        return max("power", self.will, key=self.value)

    @property
    def hoses(self) -> list[Holding]:
        return [each for each in self.being.holdings if each.key in self.content.hoses]

    @property
    def endowments(self) -> list[tuple[Holding, str]]:
        """Each with what it comes to for this being."""
        shown = (
            each
            for each in self.being.holdings
            if each.key in self.content.endowments or each.key in EXTRAS
        )
        return [
            (each, " ".join(self._effect(each)))
            for each in shown
            if each.key not in (QUICK_CASH, *TRAINING)
        ]

    def _effect(self, holding: Holding) -> Iterator[str]:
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
            switched = Figure(self.being, self.modifiers, [holding.key])
            yield f"When on: Power {switched.value('power')}, Brawn {switched.brawn.value}"


def damage_of(natural_weapon: Holding) -> int:
    if natural_weapon.tier.key == "body":
        return natural_weapon.points
    return natural_weapon.points - 1
