"""Relics that nobody can build. They have no price, so they are found or granted."""

from dataclasses import dataclass, replace

from rules.catalogue import Catalogue
from rules.machinations.equipment.gear import Ware
from rules.machinations.equipment.weapons_and_armour import (
    ARMOUR,
    Armour,
    Forcefield,
    RangedWeapon,
    Weapon,
)
from rules.money import coins

RELOAD = coins(500)


@dataclass(frozen=True)
class Relic(Ware):
    """A piece of ExoTech, which follows the rules of the ware that it `works_as`."""

    works_as: Ware

    @property
    def section(self) -> str:
        return "ExoTech"

    @property
    def features(self) -> list[str]:
        return self.works_as.features

    @property
    def cost(self) -> str:
        return "Not for sale"


def _relic(ware: Ware) -> Relic:
    """Return a ware as a relic, which has no price."""
    return Relic(ware.key, ware.name, ware.summary, 0, ware)


def _living_armour(suit: Armour) -> Armour:
    """Return the Living Armour that is made from this suit."""
    return replace(
        suit,
        key=f"living-armour-{suit.key}",
        name=f"Living {suit.name}",
        summary="A symbiote that moves with you, and takes the first hit point per level for you.",
        penalty=max(0, suit.penalty - 1),
    )


# fmt: off
EXOTECH = Catalogue("ExoTech", *map(_relic, [
    Forcefield("energy-armour", "Energy Armour",
               "Unseen until struck. It also gives d4 protection against close attacks.",
               0, deflects=3),
    Forcefield("explosion-shield", "Explosion Shield",
               "Once full, it bursts on your turn: d8 within 5 m, and Reflexes avoids it.",
               0, absorbs=25),
    *(_living_armour(suit) for suit in ARMOUR if suit.sides >= 4),
    Weapon("force-blade", "Force Blade",
           "Armour is no help against it. Switched off, it passes for a gadget.",
           0, 4, "one-handed", bonus=3),
    Weapon("warp-dagger", "Warp Dagger",
           "Stabs through a wormhole up to 10 m away, always as a sneak or flanking attack.",
           0, 4, "one-handed"),
    Weapon("zombie-sword", "Zombie Sword",
           "Whoever it cuts fights on your side until they save Will.",
           0, 8, "one-handed", bonus=1),
    RangedWeapon("gravity-pistol", "Gravity Pistol",
                 "Each hit halves the target's speed until the fight is over.",
                 0, 10, "pistol", "Close", 12, accuracy=-1),
    RangedWeapon("healing-gun", "Healing Gun", "Its die heals instead of harming.",
                 0, 4, "pistol", "Close", 10),
    RangedWeapon("time-rifle", "Time Rifle", "The target vanishes, and is back in 1d4 turns.",
                 0, 4, "rifle", "Long", 6),
]))
# fmt: on
