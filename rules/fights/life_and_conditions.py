"""What a fight counts for each combatant: life, other pools, conditions and actions."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from rules.catalogue import Catalogue, Entry
from rules.errors import Conflict
from rules.fights.narration import Narration
from rules.fights.roster import Change
from rules.fights.state import Combatant, add_to_count


class Life(NamedTuple):
    current: int
    maximum: int
    minimum: int = 0


class ManualCount(NamedTuple):
    """A number of the game's own that the GM can set by hand."""

    label: str
    value: int
    most: int
    set_to: Callable[[int], object]


class Counts(Narration):
    """The part of a `Scene` that reads and changes those counts."""

    CONDITIONS: ClassVar[Catalogue[Entry]]
    LIFE_POOL: ClassVar[tuple[str, str]] = ("", "")
    """The key and the name of what damage comes off, if anything."""

    def spent(self, who: Combatant, key: str) -> int:
        """Return how much of a pool is used, from its sheet, its item's wear or its own marks."""
        if who.character:
            return self.roster.people[who.character].spent.get(key, 0)
        return int(self.roster.items[who.item].wear.get(key, 0)) if who.item else who.marked(key)

    def spend(self, who: Combatant, key: str, amount: int) -> None:
        """Use more of a pool, or give some back. A character's or an item's outlasts the fight."""
        amount = max(amount, -self.spent(who, key))
        if who.character:
            self.roster.apply(Change("spent", who.character, key, amount))
        elif who.item:
            self.roster.apply(Change("wear", who.item, key, amount))
        else:
            who.mark(key, amount)

    def manual_count(self, who: Combatant, key: str, label: str, most: int) -> ManualCount:
        """Return the control by which the GM sets how much of a pool is `spent`."""
        now = self.spent(who, key)
        return ManualCount(label, now, max(most, now), lambda n: self.spend(who, key, n - now))

    def life(self, who: Combatant) -> Life | None:
        """Return its hit points or the like, in a game that has them."""
        return None

    def set_life(self, who: Combatant, points: int) -> None:
        """Set its life, stopping at the minimum and the maximum."""
        if life := self.life(who):
            key, _ = self.LIFE_POOL
            lost = life.maximum - min(life.maximum, max(life.minimum, points))
            self.spend(who, key, lost - self.spent(who, key))

    def condition_name(self, condition: str) -> str:
        """Return a condition's name. One in the GM's own words is its own name."""
        entry = self.CONDITIONS.get(condition)
        return entry.name if entry else condition

    def add_condition(self, who: Combatant, condition: str, count: int = 1, turns: int = 0) -> None:
        """Give it a condition, for good or for `turns` of its own after any that is under way."""
        who.conditions = add_to_count(who.conditions, condition, count)
        if turns:
            if who.id in self.state.turn:
                turns += 1
            who.timers[condition] = max(turns, who.timers.get(condition, 0))

    def remove_conditions(self, who: Combatant, *conditions: str) -> None:
        for key in conditions:
            who.conditions.pop(key, None)
            who.timers.pop(key, None)

    def spend_actions(self, who: Combatant, actions: int) -> None:
        """Take actions from its turn, or refuse. What the GM does with it out of turn is free."""
        if self.is_up(who):
            if actions > who.actions:
                raise Conflict(f"That takes {actions} actions, and {who} has {who.actions} left.")
            who.actions -= actions
