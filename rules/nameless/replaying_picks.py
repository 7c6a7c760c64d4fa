"""Replays a build's picks in order, for what each one costs and what it leaves (N7, N8, N11, N12).

A batch is one sitting, and the first is creation. A pick that cannot be made is skipped, with its
reason. Rules about combinations wait for the end of a batch, so they do not depend on its order.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.catalogue import HOMEBREW_KEY, words
from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.nameless.build import Build, Pick
from rules.nameless.catalogues import Content
from rules.nameless.creatures import POINTS_OF, SELF, SHIFTED, Creature, Holding
from rules.nameless.endowments import COMPANION, OBJECT, QUICK_CASH, SHAPE_CHANGE, TRAINING, VEHICLE
from rules.nameless.profile import Profile, Rating
from rules.nameless.ratings import QUALITIES, Rated
from rules.nameless.traits import Hose, Tier, Trait
from rules.nameless.vehicles import Part, Vehicle
from rules.parsing import folded
from rules.wording import with_note

MAKERS = (COMPANION, SHAPE_CHANGE, VEHICLE)
OWNERS_ONLY = (*MAKERS, QUICK_CASH, *TRAINING)
MOST_NAMED = 30


@dataclass(frozen=True)
class Step:
    """One pick as it was replayed: its label, its cost, or why it could not be made."""

    batch: int
    pick: Pick
    label: str
    cost: int = 0
    """Negative for a bonus."""
    fault: str = ""
    rating: str = ""
    """The key of the Rating that it is taken for, as Gifted is."""

    @property
    def change(self) -> str:
        """What it does to the DP in hand, with a sign."""
        return f"{-self.cost:+}".replace("-", "−") if self.cost else "0"


def can_be_an_object(entry: Rated | Trait) -> bool:
    """Return whether the entry can be bought at half price by needing an Object (N11)."""
    is_barred = entry.key in QUALITIES or entry.key in OWNERS_ONLY
    return entry.key == SHAPE_CHANGE or not (is_barred or isinstance(entry, Hose | Part))


def _find_tier(
    among: tuple[Tier, ...], typed: str, what: str, unlisted: Collection[str] = ()
) -> Tier:
    """Return the tier or kind with this key or name, or raise `Invalid`.

    Homebrew is found only by its key, because its name can change.
    """
    for each in among:
        names = [each.key] if HOMEBREW_KEY.fullmatch(each.key) else [each.key, each.name]
        if words(typed) in map(words, names):
            return each
    listed = (each.key or "none" for each in among if each.key not in unlisted)
    raise Invalid(f"{what} is one of: {', '.join(listed)}.")


class Growth:
    """Everything that a build's picks come to: its creatures, vehicles, costs and problems."""

    def __init__(self, build: Build, content: Content) -> None:
        self.content = content
        self.build = build
        self.batch = 0
        self.me = Creature(content, "", SELF, dict(build.qualities), build.terms.quality_points)
        self.creatures: dict[str, Creature] = {"": self.me}
        self.vehicles: dict[str, Vehicle] = {}
        self.steps: list[Step] = []
        self.problems: list[str] = []
        self._owed = {*build.terms.required} if build.terms.required_are_free else set()
        if build.hobby:
            self._add_points(
                self.me,
                Holding(self.content.picks["hobby"], build.hobby),
                3,
                "In place of Intellect",
            )
        if build.state == "gas":
            self._add_points(
                self.me,
                Holding(self.content.picks["flight"], tier=Tier("wingless", "Wingless", 5)),
                1,
                "Gas",
            )
        for self.batch, picks in enumerate([build.picks, *build.advances]):
            # Power goes last, because Enlarge and Shrink change its price.
            order = sorted(enumerate(picks), key=lambda pair: pair[1].key == "power")
            made = {at: self._replay(pick) for at, pick in order}
            self.steps += [made[at] for at in range(len(picks))]
            self._end_batch()

    def _replay(self, pick: Pick) -> Step:
        """Make one pick, and return its cost or its fault."""
        entry = self.content.picks.get(pick.key)
        whose = f"{pick.on} › " if pick.on else ""
        try:
            if not entry:
                raise Invalid(f"There is nothing called “{pick.key}”.")
            holding = self._holding_for(entry, pick)
            if isinstance(entry, Part):
                cost = self._fit_part(entry, pick, holding)
            else:
                cost = self._take_pick(pick, holding)
        except Invalid as why:
            return Step(
                self.batch, pick, f"{whose}{entry.name if entry else pick.key}", 0, str(why)
            )
        label = holding.name
        if pick.points and holding.count:
            label += f" {pick.points:+}"
        elif pick.points < 0:
            label += " removed"
        details = ", ".join(filter(None, [holding.details, "a gift" if pick.free else ""]))
        rating = holding.subject if holding.kind and holding.subject in self.content.ratings else ""
        return Step(self.batch, pick, with_note(f"{whose}{label}", details), cost, rating=rating)

    def _holding_for(self, entry: Rated | Trait, pick: Pick) -> Holding:
        """Return an empty holding with the pick's subject, tier and Object, or raise `Invalid`."""
        holding = Holding(entry, pick.subject if entry.asks else "", pick.object, batch=self.batch)
        if entry.key == OBJECT:
            raise Invalid("Name the Object on the skill, ability or endowment that needs it.")
        if entry.asks and not pick.subject and not (isinstance(entry, Part) and pick.points < 0):
            raise Invalid(f"{entry.name} needs its {entry.asks.lower()} named.")
        if pick.object and not can_be_an_object(entry):
            raise Invalid(f"{entry.name} cannot be an Object.")
        if isinstance(entry, Trait):
            if entry.kinds and pick.subject:
                what = f"{entry.name}'s {entry.asks.lower()}"
                unlisted = self.content.unlisted
                holding.subject = _find_tier(entry.kinds, pick.subject, what, unlisted).key
            holding.tier = _find_tier(
                entry.tiers, pick.tier or entry.tiers[0].key, f"{entry.name}'s tier"
            )
            if entry.creation_only and self.batch and pick.points > 0 and not pick.free:
                raise Invalid(f"{entry.name} can be taken only at creation.")
        return holding

    def _fit_part(self, part: Part, pick: Pick, holding: Holding) -> int:
        """Fit a part to a vehicle, or take it off, and return the DP that this costs."""
        if not (vehicle := self.vehicles.get(folded(pick.on))):
            raise Invalid(f"{part.name} goes on a vehicle, and there is none called “{pick.on}”.")
        if not pick.points or (part.key == "additional-terrain" and pick.points != 1):
            raise Invalid("That would change nothing.")
        before = vehicle.cost
        vehicle.fit(part, pick.points, holding.subject, self.batch, pick.free)
        return vehicle.cost - before

    def _take_pick(self, pick: Pick, wanted: Holding) -> int:
        """Give a creature the pick's points, or take them away, and return the DP cost."""
        if not (creature := self.creatures.get(folded(pick.on))):
            raise Invalid(f"There is no companion or shape called “{pick.on}”.")
        entry = wanted.entry
        if creature.is_companion and entry.key in (*OWNERS_ONLY, "fate-bound", "regimen"):
            raise Invalid(f"A companion cannot have {entry.name}.")
        if creature.original and (wanted.is_shared(self.content) or entry.key in OWNERS_ONLY):
            creature = creature.original
        held = self._find_holding(creature, wanted)
        had = held.points if held else 0
        points = pick.points
        if had + points < 0:
            raise Invalid(f"There is not that much {wanted.name} to remove.")
        if points < 0 and not (pick.free or isinstance(entry, Hose)):
            raise Invalid("Only a hose can be bought off.")
        if held and (points < 0 or not pick.tier):
            wanted.tier = held.tier
        if not (points or (held and held.tier != wanted.tier)):
            raise Invalid("That would change nothing.")
        if isinstance(entry, Rated):
            prices = self._rating_prices(creature, wanted, points, had)
        else:
            if entry.most == points == 1 and held and held.tier != wanted.tier:
                points = 0  # It can be taken only once, so this only changes its tier.
            prices = self._trait_prices(creature, entry, wanted, held, points, pick.free)
            self._side_effects(creature, pick, wanted, points)
        self._add_points(creature, wanted, points, "From the GM" if pick.free else "Bought")
        return 0 if pick.free else self._total_cost(creature, wanted, prices)

    def _rating_prices(
        self, creature: Creature, wanted: Holding, points: int, had: int
    ) -> list[Fraction]:
        """Return the price of each further point of a Rating."""
        rated = wanted.entry
        steps = range(max(0, points))
        assert isinstance(rated, Rated)
        if rated.key in QUALITIES:
            if rated.key not in creature.qualities:
                raise Invalid(f"{creature.name or 'A character'} has no {rated.name}.")
            scale = Fraction(1)
            if rated.key == "power" and creature.is_always_on("shrink"):
                scale *= 2
            if rated.key == "power" and creature.is_always_on("enlarge"):
                scale /= 2
            return [scale * (creature.quality(rated.key) + 1 + at) for at in steps]
        unaided = any(not each.object for each in creature.holdings_of(rated.key, wanted.subject))
        is_new = rated.base and not (had or unaided)
        return [Fraction(rated.base if is_new and not at else rated.raises) for at in steps]

    def _trait_prices(
        self,
        creature: Creature,
        trait: Trait,
        wanted: Holding,
        held: Holding | None,
        points: int,
        free: bool,
    ) -> list[Fraction]:
        """Return the price of each point of a trait, after the price of any change of tier."""
        if trait.most and creature.points(trait.key, wanted.subject) + points > trait.most:
            limit = "once" if trait.most == 1 else f"up to {trait.most} points"
            raise Invalid(f"{wanted.name} can be taken only {limit}.")
        price = wanted.kind.points if wanted.kind and wanted.kind.points else wanted.tier.points
        prices = [price if points > 0 else -price] * abs(points)
        if held and held.tier != wanted.tier:
            difference = wanted.tier.points - held.tier.points
            is_fixed = trait.key in (COMPANION, VEHICLE)
            if is_fixed or (difference <= 0 and not (trait.pays or free)):
                raise Invalid(
                    f"{wanted.name} is {held.tier.name}, and can move only to a dearer tier."
                )
            prices.insert(0, difference * held.points)
        return [Fraction(price) for price in prices]

    def _total_cost(self, creature: Creature, wanted: Holding, prices: list[Fraction]) -> int:
        """Return what the prices come to after halvings and free requirements.

        A hose's is negative.
        """
        if isinstance(wanted.entry, Hose):
            return -int(sum(prices) / (2 if creature.is_companion else 1))
        if not self.batch and wanted.key in self._owed and not creature.is_companion:
            self._owed.remove(wanted.key)
            prices = prices[1:]
        halving = 2 if creature.is_companion else 1
        if wanted.object:
            halving *= 2
        return sum(ceil(price / halving) for price in prices)

    def _side_effects(self, creature: Creature, pick: Pick, wanted: Holding, points: int) -> None:
        """Make or remove the companion, shape, vehicle or training that goes with a pick."""
        key = wanted.key
        name = wanted.subject
        if key == QUICK_CASH and self.me.points("broke"):
            raise Invalid("A Broke character cannot buy Quick Cash.")
        if key == "malignant-gift" and points > 0 and self.batch and not pick.free:
            if not any(each.batch == self.batch for each in creature.holdings_of(name)):
                raise Invalid(
                    "A Malignant Gift comes only with an ability bought at the same time."
                )
        elif key in TRAINING:
            skill, ranks = TRAINING[key]
            self._add_points(
                creature, Holding(self.content.picks[skill]), ranks * points, "With a Vehicle"
            )
        elif key in MAKERS and points < 0:
            self.creatures.pop(folded(name), None)
            self.vehicles.pop(folded(name), None)
        elif key in MAKERS and points:
            if folded(name) in self.creatures | self.vehicles:
                raise Invalid(f"Something is already called “{name}”.")
            if len(self.creatures) + len(self.vehicles) > MOST_NAMED:
                raise Invalid(f"The limit is {MOST_NAMED} companions, shapes and vehicles.")
            if key == VEHICLE:
                vehicle = Vehicle(self.content.parts, name, [wanted.tier.key], self.batch)
                self.vehicles[folded(name)] = vehicle
                return
            kind = SHIFTED if key == SHAPE_CHANGE else wanted.tier.key
            original = self.me if key == SHAPE_CHANGE else None
            made = Creature(
                self.content,
                name,
                kind,
                dict(pick.qualities),
                POINTS_OF[kind],
                self.batch,
                original,
            )
            self.creatures[folded(name)] = made

    def _find_holding(self, creature: Creature, like: Holding) -> Holding | None:
        """Return the creature's own holding of the same entry, subject and Object, if any."""
        same = (each for each in creature.own if each.is_for(like.key, like.subject))
        return next((each for each in same if folded(each.object) == folded(like.object)), None)

    def _add_points(self, creature: Creature, wanted: Holding, points: int, label: str) -> None:
        """Add points to a creature's holding, which is made if it is new and dropped at 0."""
        if not (held := self._find_holding(creature, wanted)):
            held = wanted
            creature.own.append(held)
        held.tier = wanted.tier
        held.parts.append((f"With {held.object}" if held.object else label, points))
        creature.own = [each for each in creature.own if each.points]

    def _end_batch(self) -> None:
        """Fix new creatures' free points, and note the rules that this sitting has left broken."""
        for creature in self.creatures.values():
            if creature.born == self.batch:
                creature.fix_free_points()
            whose = f"{creature.name}: " if creature.name else ""
            self.problems += [whose + each for each in creature.problems()]
            if self.build.state != "solid" and creature is self.me and creature.points("no-hands"):
                self.problems.append(f"A {self.build.state} has no hands to lose.")
        for vehicle in self.vehicles.values():
            vehicle.paid = vehicle.cost
            self.problems += vehicle.problems()
        if not self.batch:
            self.problems += self._creation_problems()
            self.was_fated = bool(self.me.points("fate-bound"))
            self.was_broke = bool(self.me.points("broke"))
            self.best = self._best_rating()
            self.untrained = len(self.vehicles) - sum(map(self.me.points, TRAINING))
            if self.untrained < 0:
                self.problems.append("Each training needs a Vehicle of its own.")

    def _best_rating(self) -> Rating:
        """Return the Rating that sets the starting Cash, which no edit of homebrew may change."""
        ratings = Profile(self.me, counts_effects=False).counted.values()
        own = (r for r in ratings if not r.entry.is_homebrew or self.me.points(r.entry.key))
        return max(own, key=lambda each: each.total.value)

    def _creation_problems(self) -> Iterator[str]:
        """Yield a message for each rule of creation that is broken."""
        if self.me.points("broke") and self.me.points(QUICK_CASH):
            yield "A Broke character cannot buy Quick Cash."
        for creature in self.creatures.values():
            for gift in creature.own:
                if gift.key == "malignant-gift" and not creature.points(gift.subject):
                    name = gift.entry.name if gift.subject in self.content.unlisted else gift.name
                    yield f"{name} needs the ability itself."
        unlisted = self.content.unlisted  # Nobody is required to take what is not on offer.
        for key in self.build.terms.required:
            if key not in self.content.picks:
                raise Invalid(Fault("terms", f"There is nothing called “{key}” to require."))
            if not (self.me.points(key) or key in self.me.free_points or key in unlisted):
                yield f"The GM requires {self.content.picks[key].name}."

    @property
    def first_points(self) -> Explained:
        """The DP that are left when creation ends."""
        costs = [step.cost for step in self.steps if not step.batch]
        hoses = [
            step.cost
            for step in self.steps
            if not step.batch and isinstance(self.content.picks.get(step.pick.key), Hose)
        ]
        return Explained.of(
            ("To start with", self.build.terms.development_points),
            ("Intellect", 0 if self.build.hobby else self.me.allotted.get("intellect", 1)),
            ("Being a gas", -5 if self.build.state == "gas" else 0),
            ("Hoses", -sum(hoses)),
            ("Spent", sum(hoses) - sum(costs)),
        )
