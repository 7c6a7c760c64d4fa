"""Every total on a sheet, and every price that depends on who pays (H2, H3, H5)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

from rules import game
from rules.dice import Roller
from rules.errors import Conflict, Fault, Invalid
from rules.explained import Explained
from rules.game import Pool, Situation
from rules.goods import Fitting, Held, Quote
from rules.homebrew.plain_effects import WorksAs, amount_in
from rules.money import XP
from rules.mother.ammunition import Ammunition
from rules.mother.build import ABILITIES, ENDURANCE, POINTS, Build
from rules.mother.catalogues import Content
from rules.mother.kit import LASTS_ONE_FIGHT, CarriedItem, Kit
from rules.mother.traits import SELF_IMPROVEMENT, Asset, Trait
from rules.mother.weapons_and_equipment import Armor
from rules.parsing import Json
from rules.wording import counted

STABILITY = f"{ENDURANCE}/stability"
LOSS = f"{ENDURANCE}/loss"
"""Where a destabilized character's two counts are kept, beside the endurance that is lost."""
RECOVERED = "recovered"
"""Counted there too, once the 1d6 for the last fight has been taken."""
TOTALS = {
    **{ability: ability.title() for ability in ABILITIES},
    "max_endurance": "Endurance",
    "speed": "Speed",
    "actions": "Actions",
    "initiative": "Initiative",
    "equipment_slots": "Equipment slots",
    "weapon_slots": "Weapon slots",
}


class Sheet(game.Sheet):
    """A Mother character's totals. `least` is the floor of an ability: 0 for an egg or a turret."""

    def __init__(
        self, build: Build, situation: Situation, content: Content, least: int = 1
    ) -> None:
        self.build = build
        self.situation = situation
        self.content = content
        self.least = least
        self.held: Counter[str] = Counter(build.liabilities)
        """How often each asset, liability and advance counts now."""
        self._sources: dict[str, str] = {}
        self.free_left = build.free_assets
        for key in build.assets:
            self._gain(key)
        self.bought: list[tuple[str, Explained]] = []
        for key in build.advances:
            self.bought.append((key, self.price_of(key)))
            self._gain(key)
        self.taken = self.held.copy()
        """The same, without the book's traits that a homebrew one only works as."""
        for trait, times in self.traits:
            for like in (each for each in trait.effects if isinstance(each, WorksAs)):
                self._work_as(like.key, trait, times)
        self.kit = Kit(situation.items, content, bool(self.held["modifications"]))

    def _work_as(self, key: str, source: Trait, times: int) -> None:
        """Count a homebrew trait as so many more of one of the book's, up to that one's limit."""
        if not self.held[key]:
            self._sources[key] = source.name
        asset = self.content.assets.get(key)
        wanted = self.held[key] + times
        self.held[key] = min(wanted, (asset.most or wanted) if asset else 1)

    def source_of(self, key: str) -> str:
        """Return the name of one of the book's traits, or of the homebrew that stands in for it."""
        return self._sources.get(key) or self.content.name_of(key)

    def _gain(self, key: str) -> None:
        """Count one more of an asset or an advance. A Self-Improvement cancels its liability."""
        if key == SELF_IMPROVEMENT:
            for liability in self.build.overcome[self.held[key] :][:1]:
                del self.held[liability]
        if key not in (*ABILITIES, ENDURANCE) and self.free_left > 0:
            self.free_left -= 1
        self.held[key] += 1

    def scale_of(self, asset: str) -> int:
        """Return what an asset's effect scales by: one more than the times it is held, or 0."""
        return self.held[asset] + 1 if self.held[asset] else 0

    def _part(self, key: str, amount: int) -> tuple[str, int]:
        """Return a trait's name, with the amount if it is held and otherwise 0."""
        return self.source_of(key), amount if self.held[key] else 0

    def _scaled_part(self, asset: str, per_step: int = 1) -> tuple[str, int]:
        """Return an asset's name, with so much for each step of its scale."""
        return self._part(asset, per_step * self.scale_of(asset))

    def price_of(self, key: str) -> Explained:
        """Return the XP price of the next ability point, endurance point or asset."""
        if key in (*ABILITIES, ENDURANCE):
            listed = ("An endurance point", 24) if key == ENDURANCE else ("An ability point", 21)
            return Explained.of(listed, self._scaled_part("expert", -3)).at_least(1)
        if self.free_left:
            return Explained.of(("A free asset", 0))
        changes = self._scaled_part("resourceful", -8), self._part("debt", 16)
        return Explained.of(("An asset", 64), *changes).at_least(1)

    def price(self, quote: Quote) -> Explained:
        """Return what it pays for goods, after Costly and Inventory Access."""
        is_usual = not self._price_changes and quote.price.value
        if is_usual or quote.goods.get("kind") == "ammunition":
            return quote.price
        return quote.price.plus(*self._price_changes).at_least(1)

    @cached_property
    def _price_changes(self) -> list[tuple[str, int]]:
        parts = self._part("costly", 3), self._part("inventory-access", -3)
        return [each for each in parts if each[1]]

    def take(self, goods: Json, quantity: int = 1, roll: Roller | None = None) -> Fitting:
        """Return the goods as this character holds them, or raise `Invalid` if it cannot."""
        thing = CarriedItem(Held("", goods, quantity=quantity), self.content)
        kind, needed = thing.slots
        free = max(0, self.totals[f"{kind}_slots"].value - self.kit.filled(kind))
        if isinstance(thing.ware, Armor) and self.held["overweight"]:
            raise Invalid("An Unarmored character can carry no armor.")
        if needed > free:
            slots = counted(needed, f"{kind} slot")
            raise Invalid(f"It needs {slots}, with {free} free. Drop something or hand it on.")
        if isinstance(thing.ware, Ammunition) and thing.key in self.content.weapons:
            self._require_room_for_magazines(thing.key, quantity)
        is_spoiled = self.held["destructive"] and thing.equipment
        return Fitting(goods | {"spoiled": True} if is_spoiled else goods)

    def switch_on(self, held: Held) -> Json:
        """Return an item's wear once it is switched on, or raise `Conflict` if it is broken."""
        thing = CarriedItem(held, self.content)
        if thing.is_broken:
            way_out = " Repair it first." if thing.can_be_repaired else ""
            raise Conflict(f"{held.name} is broken.{way_out}")
        return held.wear | {"used": 1} if thing.key in LASTS_ONE_FIGHT else held.wear

    def _require_room_for_magazines(self, gun: str, magazines: int) -> None:
        """Refuse magazines that have no weapon, or that are more than it allows."""
        if not any(each.spare_limit for each in self.kit.things if each.key == gun):
            name = self.content.weapons[gun].name
            raise Invalid(f"Magazines go with their weapon. Get the {name} first.")
        if magazines > (room := max(0, self.kit.room_for_magazines(gun))):
            raise Invalid(
                f"There is room for {room or 'no'} more, counting the one that is loaded."
            )

    def _total(self, key: str, *parts: tuple[str, int]) -> Explained:
        """Return the parts, any homebrew and the GM's modifiers as one total, above its floor."""
        traits = ((each.name, times * amount_in(each.effects, key)) for each, times in self.traits)
        wares = ((each.name, amount_in(each.effects, key)) for each in self.kit.in_effect)
        given = ((label, n) for label, target, n in self.situation.modifiers if target == key)
        return Explained.of(*parts, *traits, *wares, *given).at_least(
            self.least if key in (*ABILITIES, "max_endurance") else 0
        )

    def _slots(self, key: str, severe: str, asset: str) -> Explained:
        """Return the slots of one kind: 4, less the worst liability, plus the asset."""
        limit = self._part(severe, -2) if self.held[severe] else self._part("poor-packer", -1)
        return self._total(key, ("Base", 4), limit, self._scaled_part(asset))

    @cached_property
    def abilities(self) -> dict[str, Explained]:
        return {
            key: self._total(
                key, ("At the start", self.build.points(key)), ("Bought", self.held[key])
            )
            for key in ABILITIES
        }

    @cached_property
    def totals(self) -> dict[str, Explained]:
        """Its abilities, endurance, speed, actions, initiative and slots, by key."""
        best, points = max(
            ((key, each.value) for key, each in self.abilities.items()), key=lambda p: p[1]
        )
        return self.abilities | {
            "max_endurance": self._total(
                "max_endurance", ("Base", 4), ("Bought", self.held[ENDURANCE])
            ),
            "speed": self._total(
                "speed", ("Base", 8), self._scaled_part("fast", 2), self._part("slow", -4)
            ),
            "actions": self._total(
                "actions", ("Base", 4), self._part("indecisive", -2), self._scaled_part("dexterous")
            ),
            "initiative": self._total("initiative", (best.title(), points)),
            "equipment_slots": self._slots("equipment_slots", "low-encumbrance", "backpack"),
            "weapon_slots": self._slots("weapon_slots", "minimalist", "holster"),
        }

    @property
    def carrying_faults(self) -> list[Fault]:
        """What it carries and may not.

        An edit or an inheritance can cause that, and a purchase cannot.
        """
        totals = self.totals
        said = []
        for kind in ("weapon", "equipment"):
            if self.kit.filled(kind) > totals[f"{kind}_slots"].value:
                said.append(f"There are too few {kind} slots for what is carried.")
        if self.held["overweight"] and any(isinstance(t.ware, Armor) for t in self.kit.things):
            said.append("An Unarmored character can carry no armor.")
        return [Fault("", f"{each} Drop something or hand it on.") for each in said]

    @property
    def initiative_die(self) -> int:
        """The sides of the die that it rolls for initiative."""
        return 2 if self.held["uncoordinated"] else 20

    @property
    def is_mechanic(self) -> bool:
        """Whether it rerolls repairs, which Destructive rules out."""
        return bool(self.held["mechanic"] and not self.held["destructive"])

    @property
    def struggle_limits(self) -> tuple[int, int]:
        """The stability at which it revives, and the loss at which it is gone."""
        return (5, 3) if self.held["infirm"] else (3, 5)

    @property
    def assets(self) -> list[tuple[Asset, int]]:
        """Each asset that it has, with how many times."""
        return [(each, self.taken[each.key]) for each in self.content.assets.among(self.taken)]

    @property
    def liabilities(self) -> list[Trait]:
        return self.content.liabilities.among(self.taken)

    @cached_property
    def traits(self) -> list[tuple[Trait, int]]:
        """Each asset and liability that it has, with how many times."""
        return [*self.assets, *((each, 1) for each in self.liabilities)]

    @property
    def title(self) -> str:
        return " · ".join(f"{key.title()}\xa0{each.value}" for key, each in self.abilities.items())

    @property
    def pools(self) -> dict[str, Pool]:
        return {ENDURANCE: Pool("Endurance", self.totals["max_endurance"].value)}

    def is_dead(self, spent: Mapping[str, int]) -> bool:
        return self.incapacity(spent) == "lost"

    def incapacity(self, spent: Mapping[str, int]) -> str:
        """Return "destabilized" or "lost" at 0 endurance, and otherwise ""."""
        if spent.get(ENDURANCE, 0) < self.pools[ENDURANCE].maximum:
            return ""
        return "lost" if spent.get(LOSS, 0) >= self.struggle_limits[1] else "destabilized"

    def after_loss(self, pool: str, spent: Mapping[str, int]) -> dict[str, int]:
        """Return `spent` without the note that it has recovered from its last fight."""
        return {key: count for key, count in spent.items() if key != RECOVERED}

    @property
    def allowance(self) -> dict[str, int]:
        """The XP that it starts with."""
        return {XP: self.build.terms.starting_xp}

    @property
    def outlay(self) -> dict[str, int]:
        """The XP that its advances have cost."""
        return {XP: sum(price.value for _, price in self.bought)}

    @property
    def unspent(self) -> int:
        """The ability points from creation that are still to be placed."""
        return POINTS - sum(map(self.build.points, ABILITIES))

    @property
    def to_overcome(self) -> int:
        """How many of its Self-Improvements have yet to cancel a liability."""
        return self.held[SELF_IMPROVEMENT] - len(self.build.overcome)

    def _open_choices(self) -> Iterator[Fault]:
        """Yield each choice that the player has still to make."""
        if self.unspent > 0:
            yield Fault("abilities", f"Ability points to place: {self.unspent}")
        if self.free_left:
            yield Fault("assets", f"Free assets to choose: {self.free_left}")
        if self.to_overcome > 0:
            yield Fault("overcome", f"Liabilities to overcome: {self.to_overcome}")

    @property
    def open_choices(self) -> list[Fault]:
        return list(self._open_choices())

    @property
    def outline(self) -> dict[str, str]:
        """Every total and trait by name, for showing how two sheets differ."""
        return {
            **{TOTALS[key]: str(total.value) for key, total in self.totals.items()},
            **{asset.name: f"×{times}" for asset, times in self.assets},
            **{each.name: "held" for each in self.liabilities},
            "Starting XP": str(self.allowance[XP]),
            "XP spent on advances": str(self.outlay[XP]),
        }

    @property
    def particulars(self) -> dict[str, str]:
        """The effects of each homebrew trait, and of each homebrew ware that is working."""
        entries = [*(each for each, _ in self.traits), *self.kit.in_effect]
        return {
            f"{each.name} does": " · ".join(map(str, each.effects))
            for each in entries
            if each.effects
        }

    def as_json(self) -> Json:
        totals = {key: total.as_json() for key, total in self.totals.items()}
        return {
            "abilities": {key: totals.pop(key) for key in ABILITIES},
            **totals,
            "assets": {asset.key: times for asset, times in self.assets},
            "liabilities": [each.key for each in self.liabilities],
            "prices": {
                key: self.price_of(key).as_json() for key in (*ABILITIES, ENDURANCE, "asset")
            },
            "open_choices": [choice.message for choice in self.open_choices],
        }
