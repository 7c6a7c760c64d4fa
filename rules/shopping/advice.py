"""What a ware would change for one character, and whether it is worth buying."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from typing import Generic, NamedTuple, Self, TypeVar, cast

from rules.errors import Invalid
from rules.game import Game, Modifier, Sheet, Situation
from rules.goods import Held
from rules.parsing import Json

S = TypeVar("S", bound=Sheet, covariant=True)
SPARE_RELOADS = 2
"""How many reloads are advised for each gun."""


class ForSale(NamedTuple):
    """A ware at today's price for one buyer."""

    key: str
    name: str
    goods: Json
    """As they would be held. For a homebrew ware, that is what it works as, if anything."""
    price: int
    slot: str = ""
    modifiers: Sequence[tuple[str, int]] = ()
    """A homebrew ware's effects: pairs of one of `Game.targets` and an amount."""
    stock: int | None = None


class Change(NamedTuple):
    """One figure that a ware would change. `before` is "" if there is nothing to compare with."""

    label: str
    before: str
    after: str
    gain: float
    """Above zero for better, below for worse, and zero for neither."""


class Comparison(NamedTuple):
    """What a ware would change, and the name of what it is compared with, if anything."""

    against: str
    changes: list[Change]


class Need(IntEnum):
    """Why a ware is advised, most pressing first."""

    RELOAD = 1
    UPGRADE = 2
    USEFUL = 3
    LUXURY = 4
    """Worth having only because the money would otherwise be lost."""


class Advice(NamedTuple):
    """A reason to buy a ware."""

    need: Need
    reason: str
    purpose: str
    """Wares with the same purpose are alternatives, so a character needs only one of them."""
    worth: float = 1
    """How much it helps, compared with other wares that meet the same need."""
    quantity: int = 1


def differing(*changes: Change) -> list[Change]:
    """Return the changes in which the figure really does change."""
    return [each for each in changes if each.before != each.after]


def number_change(label: str, before: int | None, after: int, shape: str = "{}") -> Change:
    """Return the change in a number of which more is better, written in this format."""
    if before is None:
        return Change(label, "", shape.format(after), 0)
    return Change(label, shape.format(before), shape.format(after), after - before)


class Adviser(Generic[S]):
    """Judges wares for one character. Each game subclasses it for its own weapons and gear.

    This class judges only the effects of homebrew wares, which work alike in every game.
    """

    def __init__(self, game: Game, build: Json, situation: Situation) -> None:
        self.game = game
        self.build = build
        self.situation = situation
        self.sheet = cast(S, game.sheet(build, situation))

    def compare(self, ware: ForSale) -> Comparison | None:
        """Return what a ware would change, or None if it changes no figure on the sheet."""
        effects = self.effects(ware)
        if ware.goods and (own := self.compare_goods(ware)):
            return Comparison(own.against, own.changes + effects)
        return Comparison("", effects) if effects else None

    def advise(self, ware: ForSale) -> Advice | None:
        """Return why the character should buy a ware, or None if it should not or cannot."""
        advice = self.advise_goods(ware) if ware.goods else self.advise_effects(ware)
        does_harm = sum(amount for _, amount in ware.modifiers) < 0
        return advice if advice and not does_harm and self.can_take(ware) else None

    def effects(self, ware: ForSale) -> list[Change]:
        """Return what a homebrew ware adds to the sheet's totals, or takes from them."""
        return [
            Change(self._label(target), "", f"{amount:+}", amount)
            for target, amount in ware.modifiers
        ]

    def compare_goods(self, ware: ForSale) -> Comparison | None:
        """Return what the game's own weapon or armour would change."""
        raise NotImplementedError

    def advise_goods(self, ware: ForSale) -> Advice | None:
        """Return why the character should buy one of the game's own wares."""
        raise NotImplementedError

    def reloads(self) -> list[Json]:
        """Return the goods that reload the character's guns, if they are on no shelf."""
        return []

    def can_take(self, ware: ForSale, quantity: int = 1) -> bool:
        """Say whether the rules let the character carry so many of a ware."""
        try:
            self.sheet.take(ware.goods, quantity)
        except Invalid:
            return False
        return True

    def owned(self, name: str) -> int:
        """Return how many things of this name the character has."""
        return sum(each.quantity for each in self.situation.items if each.name == name)

    @cached_property
    def worn(self) -> dict[str, Held]:
        """What is equipped in each slot."""
        equipped = [each for each in self.situation.items if each.equipped and each.goods]
        return {slot: each for each in equipped if (slot := self.slot_of(each))}

    def slot_of(self, held: Held) -> str:
        """Return the slot that an item is equipped in, or ""."""
        return self.game.quote(held.goods, self.situation.house_rules).slot

    def carrying(self, ware: ForSale, quantity: int = 1) -> Self:
        """Return the adviser for this character with the ware equipped in place of its rival."""
        items = list(self.situation.items)
        modifiers = list(self.situation.modifiers)
        if old := self.worn.get(ware.slot):
            items[items.index(old)] = old._replace(equipped=False)
            modifiers = [each for each in modifiers if each.label != old.name]
        items.append(Held(ware.name, ware.goods, True, quantity))
        modifiers += [Modifier(ware.name, *each) for each in ware.modifiers]
        situation = replace(self.situation, items=items, modifiers=modifiers)
        return type(self)(self.game, self.build, situation)

    def expecting(self, ware: ForSale, quantity: int) -> Self:
        """Return the adviser for this character as if it had the ware already, put away."""
        items = [*self.situation.items, Held(ware.name, ware.goods, False, quantity)]
        return type(self)(self.game, self.build, replace(self.situation, items=items))

    def advise_effects(self, ware: ForSale) -> Advice | None:
        """Advise a ware whose effects add up to a gain. A second copy would add nothing."""
        gain = sum(amount for _, amount in ware.modifiers)
        if gain <= 0 or self.owned(ware.name):
            return None
        best, _ = max(ware.modifiers, key=lambda each: each[1])
        return Advice(Need.USEFUL, f"Raises your {self._label(best)}.", ware.key, gain)

    def _label(self, target: str) -> str:
        return self.game.targets[target].removeprefix("Skill: ")


def advised(adviser: Adviser[Sheet], wares: Iterable[ForSale]) -> list[tuple[ForSale, Advice]]:
    """Return the wares worth buying, each with its reason: by need, then worth, then price."""
    found = [(ware, advice) for ware in wares if (advice := adviser.advise(ware))]
    return sorted(found, key=lambda pair: (pair[1].need, -pair[1].worth, pair[0].price))
