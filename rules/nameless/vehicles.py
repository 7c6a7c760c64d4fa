"""The vehicle builder. A downgrade's bonus pays only for that vehicle's upgrades (N12)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.catalogue import Catalogue
from rules.errors import Invalid
from rules.explained import Explained
from rules.homebrew.plain_effects import amount_in
from rules.nameless.endowments import TERRAINS
from rules.nameless.traits import Tier, Trait, flat

CHASSIS = "Chassis"
ENGINES = "Engines"
UPGRADES = "Upgrades"
DOWNGRADES = "Downgrades"


@dataclass(frozen=True, kw_only=True)
class Part(Trait):
    """A chassis, an engine, an upgrade or a downgrade. One with a `bonus` pays for upgrades."""

    group: str
    bonus: bool = False
    new_only: bool = False
    permanent: bool = False
    needs: tuple[str, ...] = ()
    """Any one of these parts, chassis or terrains."""
    speed: str = ""

    @property
    def section(self) -> str:
        return self.group

    @property
    def facts(self) -> list[str]:
        facts = super().facts
        if self.bonus:
            facts[0] = f"+{facts[0]} towards upgrades"
        if self.new_only:
            facts.append("New vehicles only")
        if self.permanent:
            facts.append("Permanent")
        return facts


def _part(group: str, key: str, name: str, summary: str, cost: int, **rules: Any) -> Part:
    """Return a part at this cost. A negative cost makes it a bonus."""
    return Part(key, name, summary, flat(abs(cost)), group=group, bonus=cost < 0, **rules)


def _engine(key: str, name: str, cost: int, speed: str, **rules: object) -> Part:
    """Return an engine with this top speed."""
    return _part(ENGINES, key, name, f"Top speed: {speed}.", cost, speed=speed, **rules)


class Frame(NamedTuple):
    """The figures of one size of chassis."""

    name: str
    cost: int
    handling: int
    hull: int
    passengers: str


def _chassis(key: str, frame: Frame) -> Part:
    """Return a size of chassis as a part that can be picked."""
    summary = f"Handling {frame.handling}, Hull {frame.hull}, passengers: {frame.passengers}."
    return _part(
        CHASSIS, key, f"{frame.name} Chassis", summary, frame.cost, new_only=True, permanent=True
    )


FRAMES = {
    "small": Frame("Small", -4, 0, 1, "1"),
    "mid-size": Frame("Mid-Size", 0, -2, 2, "4"),
    "big": Frame("Big", 2, -5, 5, "6"),
    "bigger": Frame("Bigger", 5, -10, 10, "hundreds"),
    "biggest": Frame("Biggest", 10, -20, 20, "thousands"),
}
_NO_CABIN = ("no-passengers", "no-protection")
_WITH_THE_ENGINE = ("expensive-fuel", "cheap-fuel", "tweaked-engine")

# fmt: off
PARTS = Catalogue(
    "Vehicle parts",
    *(_chassis(key, each) for key, each in FRAMES.items() if each.cost),
    _engine("low-tech", "Low-Tech", -8, "25 mph"),
    _engine("standard-minus-engine", "Standard-Minus Engine", -5, "50 mph",
        excludes=("expensive-fuel",)),
    _engine("standard-plus-engine", "Standard-Plus Engine", 2, "150 mph"),
    _engine("jet-engine", "Jet Engine", 5, "5,000 mph"),
    _engine("cold-fusion-engine", "Cold Fusion Engine", 10, "tens of thousands of mph"),
    _engine("shazam-mark-3", "Shazam Mark 3", 15, "nearly that of light"),
    _part(UPGRADES, "tweaked-engine", "Tweaked Engine", "Takes a Standard-Plus Engine to 200 mph.",
        2, needs=("standard-plus-engine",)),
    _part(UPGRADES, "good-handling", "Good Handling", "Handling is 3 better.", 10,
        excludes=("difficult-to-control",)),
    _part(UPGRADES, "sturdy", "Sturdy", "Twice the Hull.", 10, new_only=True,
        excludes=("bargain-bin-materials",)),
    _part(UPGRADES, "lightly-armored", "Lightly Armored", "5 more Armor.", 10,
        excludes=("heavily-armored",)),
    _part(UPGRADES, "heavily-armored", "Heavily Armored",
        "10 more Armor. It replaces Lightly Armored for 5 DP.", 15),
    _part(UPGRADES, "clone-system", "Accident-Triggered Clone System",
        "Die in a crash, and a fresh you is thawed out.", 2),
    _part(UPGRADES, "accommodations", "Accommodations",
        "Bunks, plumbing and a galley, in a Big vehicle or larger.", 5,
        needs=("big", "bigger", "biggest"), excludes=_NO_CABIN),
    _part(UPGRADES, "luxury-accommodations", "Luxury Accommodations",
        "Suites and a gym, in a Bigger vehicle or larger.", 10, needs=("bigger", "biggest"),
        excludes=_NO_CABIN),
    _part(UPGRADES, "cheap-fuel", "Cheap Fuel", "Runs on scraps, until you change the engine.", 2,
        excludes=("expensive-fuel",)),
    _part(UPGRADES, "additional-terrain", "Additional Terrain", "It goes one more kind of place.",
        5, asks="Terrain", kinds=tuple(Tier(key, key.title()) for key in TERRAINS)),
    _part(UPGRADES, "all-terrain", "All Terrain", "A land vehicle that needs no road.", 2,
        needs=("land",)),
    _part(UPGRADES, "vtol", "V.T.O.L.", "An aircraft that needs no runway.", 5, needs=("air",)),
    _part(UPGRADES, "closed-system", "Closed System",
        "A boat can dive, and an aircraft can leave the air behind.", 5, needs=("air", "water")),
    _part(UPGRADES, "armed", "Armed", "Guns, at +1 to Martial Arts a point.", 2, most=None),
    _part(DOWNGRADES, "difficult-to-control", "Difficult To Control",
        "A Small or Mid-Size vehicle has Handling −5.", -5, permanent=True,
        needs=("small", "mid-size")),
    _part(DOWNGRADES, "no-protection", "No Protection", "Everyone rides outside the Armor.", -6,
        permanent=True),
    _part(DOWNGRADES, "no-safety-restraints", "No Safety Restraint System",
        "Nothing softens a crash.", -4),
    _part(DOWNGRADES, "no-passengers", "No Passengers", "One seat.", -3, permanent=True),
    _part(DOWNGRADES, "expensive-fuel", "Expensive Fuel",
        "Runs on something precious, until you change the engine.", -2),
    _part(DOWNGRADES, "driver-cannot-fire", "Driver Cannot Use Weapon System",
        "An Armed vehicle needs a gunner.", -10, needs=("armed",)),
    _part(DOWNGRADES, "bargain-bin-materials", "Bargain Bin Materials",
        "Built by the lowest bidder.", -10, new_only=True, permanent=True, asks="Flaw",
        kinds=(Tier("hull", "Half the Hull"), Tier("armor", "No Armor"))),
)
# fmt: on


class FittedPart(NamedTuple):
    """How many points of a part a vehicle has, and in which sitting they were picked."""

    points: int
    batch: int
    kind: str = ""


@dataclass
class Vehicle:
    """A character's vehicle, with its parts and what they have cost."""

    catalogue: Catalogue[Part]
    name: str
    terrains: list[str]
    born: int
    parts: dict[str, FittedPart] = field(default_factory=dict)
    bill: int = 0
    """Its upgrades, less the bonuses of its downgrades."""
    paid: int = 0
    """The DP that earlier batches put into it, which a later bonus cannot get back."""

    @property
    def cost(self) -> int:
        """The DP that its parts have cost, which a later downgrade never brings down."""
        return max(self.paid, self.bill)

    def fit(self, part: Part, points: int, kind: str, batch: int, free: bool) -> None:
        """Fit a part or, with negative points, take it off.

        Raises `Invalid` if that is not allowed.
        """
        had = self.parts.get(part.key, FittedPart(0, batch)).points
        price = part.tiers[0].points
        if points < 0:
            if had + points < 0:
                raise Invalid(f"{self.name} does not have {part.name}.")
            if not free and (part.permanent or not part.bonus):
                raise Invalid(f"{part.name} is there to stay.")
        elif part.key == "additional-terrain":
            if kind in self.terrains:
                raise Invalid(f"{self.name} already goes by {kind}.")
            self.terrains.append(kind)
        else:
            self._require_room(part, had + points, batch, free)
            if part.key == "heavily-armored" and "lightly-armored" in self.parts:
                del self.parts["lightly-armored"]
                price -= 10
            if part.group == ENGINES:
                self._remove_engine(batch, free)
        if part.key != "additional-terrain":
            self.parts[part.key] = FittedPart(had + points, batch, kind)
        self.parts = {key: fit for key, fit in self.parts.items() if fit.points}
        if not free:
            self.bill += points * (-price if part.bonus else price)

    def _require_room(self, part: Part, points: int, batch: int, free: bool) -> None:
        """Refuse a repeated part, a second engine or chassis, or one for new vehicles only."""
        if part.most and points > part.most:
            raise Invalid(f"{self.name} already has {part.name}.")
        if part.new_only and batch != self.born and not free:
            raise Invalid(f"{part.name} is only for a vehicle that is being bought.")
        for key, fit in self.parts.items():
            if part.group == self.catalogue[key].group == ENGINES and fit.batch == batch:
                raise Invalid(f"{self.catalogue[key].name} is already picked. Remove that first.")
        if part.group == CHASSIS and self.chassis != "mid-size":
            raise Invalid(f"{self.name} already has a {self.frame.name} Chassis.")

    def _remove_engine(self, batch: int, free: bool) -> None:
        """Remove the engine and its fuel. An upgrade refunds nothing, and a downgrade is repaid."""
        for key, fit in list(self.parts.items()):
            old = self.catalogue[key]
            if old.group == ENGINES or (key in _WITH_THE_ENGINE and fit.batch < batch):
                del self.parts[key]
                if old.group == ENGINES and old.bonus and not free:
                    self.bill += old.tiers[0].points

    def problems(self) -> Iterator[str]:
        """Yield a message for each part that clashes with another, or lacks one that it needs."""
        has = {*self.parts, *self.terrains, self.chassis}
        for part in map(self.catalogue.__getitem__, self.parts):
            for other in sorted(has & {*part.excludes}):
                yield f"{self.name} cannot have both {part.name} and {self.catalogue[other].name}."
            if part.needs and not has & {*part.needs}:
                names = (
                    self.catalogue[key].name if key in self.catalogue else key.title()
                    for key in part.needs
                )
                yield f"{self.name}: {part.name} needs {' or '.join(names)}."

    @property
    def chassis(self) -> str:
        """The key of its size of chassis."""
        return next((key for key in self.parts if key in FRAMES), "mid-size")

    @property
    def frame(self) -> Frame:
        """The figures of its size of chassis."""
        return FRAMES[self.chassis]

    def _part_bonus(self, key: str, amount: int, kind: str = "") -> tuple[str, int]:
        """Return a part's name, with the amount for each point of it that is fitted."""
        fit = self.parts.get(key)
        return self.catalogue[key].name, amount * fit.points if fit and fit.kind == kind else 0

    @property
    def totals(self) -> dict[str, Explained]:
        """Its Handling, Hull and Armor."""
        frame = self.frame
        totals = {
            "Handling": Explained.of(
                (frame.name, frame.handling),
                self._part_bonus("good-handling", 3),
                self._part_bonus("difficult-to-control", -5 - frame.handling),
            ),
            "Hull": Explained.of(
                (frame.name, frame.hull),
                self._part_bonus("sturdy", frame.hull),
                self._part_bonus("bargain-bin-materials", -frame.hull // 2, "hull"),
            ),
            "Armor": Explained.of(
                ("Standard", 5),
                self._part_bonus("bargain-bin-materials", -5, "armor"),
                self._part_bonus("lightly-armored", 5),
                self._part_bonus("heavily-armored", 10),
            ),
        }
        return {name: total.plus(*self._effects_on(name.lower())) for name, total in totals.items()}

    def _effects_on(self, target: str) -> Iterator[tuple[str, int]]:
        """Yield each part's name, with what its effects add to one of the vehicle's totals."""
        for key, fit in self.parts.items():
            part = self.catalogue[key]
            yield part.name, fit.points * amount_in(part.effects, target)

    @property
    def defence(self) -> int:
        """What comes off an attack on the vehicle itself."""
        return self.totals["Hull"].value + self.totals["Armor"].value

    @property
    def guns(self) -> int:
        """What its guns add to Martial Arts, or 0 if it has none."""
        return max(0, Explained.of(self._part_bonus("armed", 1), *self._effects_on("guns")).value)

    @property
    def speed(self) -> str:
        """Its top speed, in words."""
        engine = next(
            (self.catalogue[key].speed for key in self.parts if self.catalogue[key].speed),
            "100 mph",
        )
        return "200 mph" if "tweaked-engine" in self.parts else engine

    @property
    def facts(self) -> list[str]:
        seats = "none" if "no-passengers" in self.parts else self.frame.passengers
        return [
            self.frame.name,
            ", ".join(self.terrains).capitalize(),
            f"Top speed: {self.speed}",
            f"Passengers: {seats}",
        ]

    @property
    def fitted(self) -> list[tuple[Part, str]]:
        """Each of its parts, with the name to show."""
        fitted = []
        for key, fit in self.parts.items():
            part = self.catalogue[key]
            fitted.append((part, part.name if part.most else f"{part.name} {fit.points}"))
        return fitted

    @property
    def credit(self) -> int:
        """What its downgrades have earned and no upgrade has used."""
        return self.cost - self.bill
