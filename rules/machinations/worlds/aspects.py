"""A world is a set of aspects, each of which can be rolled on its own."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from rules.dice import Roller
from rules.machinations.worlds import planets, societies
from rules.machinations.worlds.dice import RecordingRoller
from rules.machinations.worlds.features import FEATURES
from rules.machinations.worlds.names import roll_name
from rules.machinations.worlds.plot_hooks import roll_hook
from rules.machinations.worlds.stars import roll_stars
from rules.parsing import folded

ASPECTS: dict[str, Callable[..., Any]] = {
    "name": roll_name,
    "stars": roll_stars,
    "size": planets.SIZE_TABLE.roll,
    "moons": planets.roll_moons,
    "types": planets.roll_types,
    "neighbours": planets.roll_neighbours,
    "government": societies.roll_government,
    "authority": societies.roll_leaning,
    "individualism": societies.roll_leaning,
    "allegiance": societies.ALLEGIANCES.roll,
    "religion": societies.RELIGIONS.roll,
    "believers": societies.BELIEVERS.roll,
    "population": societies.roll_population,
    "culture": societies.CULTURES.roll,
    "feature": FEATURES.roll,
    "hook": roll_hook,
}


@dataclass
class RolledWorld:
    """What has been rolled for a world, and the dice behind it, both by aspect."""

    found: dict[str, Any] = field(default_factory=dict)
    throws: dict[str, str] = field(default_factory=dict)

    def roll(self, aspect: str, roll: Roller) -> None:
        """Roll one aspect, and keep its result and its dice."""
        dice = RecordingRoller(roll)
        if aspect == "moons":
            size = planets.SIZES[self.found["size"]]
            self.found[aspect] = planets.roll_moons(dice, size.key)
            self.throws[aspect] = f"{dice} · less {-size.moons} for size"
        else:
            self.found[aspect] = ASPECTS[aspect](dice)
            self.throws[aspect] = str(dice)

    def avoid_names(self, taken: Collection[str], roll: Roller) -> None:
        """Reroll the name until it is none of these, which are `folded`."""
        while folded(self.found["name"]) in taken:
            self.roll("name", roll)


def roll_world(dice_for: Callable[[str], Roller], aspects: Iterable[str] = ASPECTS) -> RolledWorld:
    """Roll these aspects of a world.

    Each has dice of its own, so a change to one table leaves the rest as they were.
    """
    world = RolledWorld()
    for aspect in aspects:
        world.roll(aspect, dice_for(aspect))
    return world
