"""Weapons and equipment. Prices are in XP, and what has none is never sold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.catalogue import Catalogue, Entry
from rules.homebrew.plain_effects import Effect
from rules.wording import counted

STANDARD, BURST, AUTOMATIC, BARRAGE = ANY = ("standard", "burst", "automatic", "barrage")
ROUNDS = {STANDARD: 1, BURST: 3, AUTOMATIC: 6, BARRAGE: 10}
PHYSICAL, INCENDIARY, ACID = DAMAGE_TYPES = ("physical", "incendiary", "acid")
SMALL = "small"
LARGE = "large"
BASIC = "basic"
PIERCING = "piercing"
VARIABLE = "variable"


class Mode(NamedTuple):
    """Another way to use a weapon."""

    name: str
    damage: str
    range: int


@dataclass(frozen=True)
class Weapon(Entry):
    price: int
    damage: str
    damage_type: str
    ammunition: str
    capacity: int
    """Rounds in a magazine, or 0 if it never runs out."""
    range: int
    shots: tuple[str, ...]
    size: str = SMALL
    blast: int = 0
    """How many feet across its explosion is."""
    cone: int = 0
    """How many degrees wide it sprays."""
    magazines: int = 6
    modes: tuple[Mode, ...] = ()
    is_grenade: bool = False
    like: str = ""
    """The key of the book's weapon whose special rule a homebrew one has."""
    effects: Sequence[Effect] = ()

    @property
    def rule(self) -> str:
        """The key that its special rule goes by, if it has one."""
        return self.like or self.key

    @property
    def is_predators(self) -> bool:
        return not (self.price or self.is_homebrew)

    @property
    def section(self) -> str:
        return "Predator weapons" if self.is_predators else "Weapons"

    @property
    def slots(self) -> int:
        """How many weapon slots it fills."""
        return 2 if self.size == LARGE else 1

    @property
    def facts(self) -> list[str]:
        piercing = {PIERCING: "Piercing", VARIABLE: "Piercing for an extra action"}
        facts = [
            f"{self.damage} {self.damage_type}" if self.damage else "",
            piercing.get(self.ammunition, ""),
            f"{self.range} ft",
            f"{self.blast} ft blast" if self.blast else "",
            f"{self.cone}° cone" if self.cone else "",
            "Any shot" if self.shots == ANY else " or ".join(self.shots).capitalize(),
            f"{self.capacity} to a magazine" if self.capacity > 1 else "",
            "Large: 2 slots" if self.size == LARGE else "Small: 1 slot",
            f"Special rule of the {WEAPONS[self.like].name}" if self.like else "",
            *map(str, self.effects),
        ]
        return list(filter(None, facts))


# fmt: off
WEAPONS = Catalogue(
    "Weapons",
    Weapon("explosive-grenades", "Explosive Grenades", "Each grenade is a magazine.", 10, "2d4",
        INCENDIARY, PIERCING, 1, 40, (STANDARD,), blast=10, is_grenade=True),
    Weapon("flamethrower", "Flamethrower", "Fearsome, if you can bear to get that close.", 12,
        "2d6", INCENDIARY, PIERCING, 20, 12, ANY, LARGE),
    Weapon("laser", "Laser", "Light, and takes any kind of shot.", 10, "1d4", INCENDIARY, BASIC, 15,
        64, ANY),
    Weapon("minigun", "Minigun", "Hard to aim, and never short of rounds.", 12, "1d4", PHYSICAL,
        BASIC, 144, 92, (AUTOMATIC, BARRAGE), LARGE),
    Weapon("pistol", "Pistol", "Easy to aim, and reaches a long way.", 10, "1d2", PHYSICAL,
        VARIABLE, 10, 100, (STANDARD, BURST)),
    Weapon("plasma-rifle", "Plasma Rifle", "Burns through any hide.", 12, "2d12", INCENDIARY,
        PIERCING, 14, 60, (STANDARD, BURST), LARGE),
    Weapon("pulse-rifle", "Pulse Rifle", "Never fires fewer than three rounds.", 12, "2d2",
        PHYSICAL, VARIABLE, 99, 80, (BURST, AUTOMATIC), LARGE),
    Weapon("shock-grenades", "Shock Grenades",
        "Whatever is hit moves at half speed on its next turn, rounded down to 2 ft steps and "
        "at least 2 ft.", 10, "2d2", INCENDIARY, PIERCING, 1, 40, (STANDARD,), blast=6,
        is_grenade=True),
    Weapon("shotgun", "Shotgun", "Loses 1 damage for every full 2 ft past the first 4.", 10, "2d12",
        PHYSICAL, BASIC, 2, 48, (STANDARD,), cone=45),
    Weapon("smartgun", "Smartgun",
        "An action locks on to one target, for 1d8 more Accuracy against it until you pick "
        "another.", 12, "1d4", PHYSICAL, PIERCING, 60, 80, (AUTOMATIC, BARRAGE), LARGE),
    Weapon("sniper-rifle", "Sniper Rifle", "The hardest single round there is.", 12, "2d20",
        PHYSICAL, PIERCING, 8, 100, (STANDARD,), LARGE),
    Weapon("sonic-grenades", "Sonic Grenades",
        "No damage, but whatever is hit loses 2 actions from its next turn.", 10, "", "", PIERCING,
        1, 40, (STANDARD,), blast=14, is_grenade=True),
    Weapon("submachine-gun", "Submachine Gun", "Rapid fire that fits in one slot.", 10, "1d2",
        PHYSICAL, BASIC, 36, 78, (BURST, AUTOMATIC)),
    Weapon("combistick", "Combistick",
        "A spear. Once thrown, it has to be fetched. An extra action buys a burst that is as "
        "easy as a standard shot.", 0, "2d6", PHYSICAL, PIERCING, 0, 8, (STANDARD, BURST),
        modes=(Mode("thrown", "3d8", 30),)),
    Weapon("net-gun", "Net Gun",
        "The netted take 2d2 after each of their turns, and can only try to break out: Physique "
        "against 25, 1 less for each try.", 0, "2d6", PHYSICAL, BASIC, 1, 16, (STANDARD,),
        magazines=10),
    Weapon("plasma-caster", "Plasma Caster",
        "Charges to 2d2 over two actions, or 2d4 over three. An extra action buys a burst that "
        "is as easy as a standard shot.", 0, "1d2", INCENDIARY, VARIABLE, 0, 32, (STANDARD, BURST),
        modes=(Mode("two actions", "2d2", 32), Mode("three actions", "2d4", 32))),
    Weapon("smart-disk", "Smart Disk",
        "One throw makes up to four attacks, at an action each. Another action doubles Accuracy "
        "for them, and another calls it back.", 0, "2d4", PHYSICAL, BASIC, 0, 64, (STANDARD,)),
    Weapon("spear-gun", "Spear Gun",
        "A wound bleeds 1d2 as each turn starts, 2 times in 3, until the first time that it "
        "does not. Spears can be picked up.", 0, "1d2", PHYSICAL, BASIC, 3, 128, (STANDARD, BURST),
        magazines=10),
)
# fmt: on


@dataclass(frozen=True)
class Equipment(Entry):
    """A piece of equipment. It may wear out by `uses`, or by damage to its `endurance`."""

    price: int
    slots: int = 1
    uses: int = 0
    switches: bool = True
    """It works only while it is active."""
    repairable: bool = True
    endurance: int = 0
    doubles: str = ""
    halves: tuple[str, ...] = ()
    effects: Sequence[Effect] = ()

    @property
    def section(self) -> str:
        return "Equipment"

    @property
    def facts(self) -> list[str]:
        facts = [
            f"{self.uses} uses" if self.uses else "",
            f"Endurance {self.endurance}" if self.endurance else "",
        ]
        if self.is_homebrew:  # The book's say this in their summaries.
            facts.append(f"Doubles {self.doubles.title()}" if self.doubles else "")
            facts += [f"Halves {each.title()}" for each in self.halves]
        return [*filter(None, facts), counted(self.slots, "slot"), *map(str, self.effects)]


@dataclass(frozen=True, kw_only=True)
class Armor(Equipment):
    """Armor that halves one type of damage, and takes its `penalty` off Physique rolls."""

    against: str
    chance: int
    """In 12, of halving."""
    penalty: int

    @property
    def section(self) -> str:
        return "Armor"

    @property
    def facts(self) -> list[str]:
        facts = [
            f"Halves {self.against} damage {self.chance} in 12" if self.is_homebrew else "",
            f"Physique rolls −{self.penalty}" if self.penalty else "",
        ]
        return [*filter(None, facts), *super().facts]


@dataclass(frozen=True, kw_only=True)
class Turret(Equipment):
    chance: int
    """In 12, for each round."""

    @property
    def section(self) -> str:
        return "Turrets"

    @property
    def facts(self) -> list[str]:
        return [
            f"Hits {self.chance} in 12 for 1d4",
            f"{TURRET_ROUNDS} rounds",
            "Area 4 ft",
            *super().facts,
        ]


TURRET_ROUNDS = 99
TURRET_XP = 20
EXO_XP = 30
"""For breaking an enemy's."""
EXO_SUIT = "exo-suit"
EXO_GUNS = ("flamethrower", "minigun", "plasma-rifle")


def _armor(key: str, name: str, against: str, chance: int, penalty: int) -> Armor:
    """Return an armor that halves this type of damage `chance` times in 12."""
    how_often = "" if chance == 12 else f", {chance} times in 12"
    summary = f"Halves {against} damage while it is worn{how_often}."
    uses = 9 if chance == 12 else 12
    return Armor(key, name, summary, 8, uses=uses, against=against, chance=chance, penalty=penalty)


def _turret(key: str, name: str, endurance: int, chance: int, more: str = "") -> Turret:
    """Return a turret whose rounds each hit `chance` times in 12."""
    summary = f"Two actions to set up or pack. It fires six rounds after each of your turns. {more}"
    return Turret(key, name, summary.strip(), 18, 2, endurance=endurance, chance=chance)


def _ability_booster(key: str, name: str, ability: str) -> Equipment:
    """Return a device that doubles one ability, and halves the other two."""
    others = tuple(each for each in ("accuracy", "intellect", "physique") if each != ability)
    summary = f"While it is on, {ability.title()} counts double and the other two count half."
    return Equipment(key, name, summary, 5, doubles=ability, halves=others)


# fmt: off
EQUIPMENT = Catalogue(
    "Equipment",
    _armor("acid-proof-armor", "Acid-Proof Armor", ACID, 12, 6),
    _armor("acid-resistant-armor", "Acid-Resistant Armor", ACID, 7, 4),
    _armor("heavy-ballistic-armor", "Heavy Ballistic Armor", PHYSICAL, 12, 9),
    _armor("ballistic-armor", "Ballistic Armor", PHYSICAL, 7, 6),
    _armor("incendiary-proof-armor", "Incendiary-Proof Armor", INCENDIARY, 12, 3),
    _armor("incendiary-resistant-armor", "Incendiary-Resistant Armor", INCENDIARY, 7, 2),
    _turret("light-auto-turret", "Light Auto-Turret", 8, 11),
    _turret("auto-turret", "Auto-Turret", 12, 7),
    _turret("heavy-auto-turret", "Heavy Auto-Turret", 16, 5,
        "It halves acid and incendiary damage 5 times in 12."),
    Equipment("adrenaline-boost", "Adrenaline Boost",
        "Every ability counts double for six actions and half for the next two. Then it is gone.",
        5, uses=8, repairable=False),
    Equipment(EXO_SUIT, "Exo-Suit",
        "Three actions to board or leave. It is 8 ft across, doubles Physique, halves Intellect "
        "and takes your hits. Its flamethrower, minigun and plasma rifle, with a magazine each, "
        "replace all that you carry.", 45, 3, endurance=25,
        doubles="physique", halves=("intellect",)),
    Equipment("hacking-device", "Hacking Device",
        "Intellect counts four times against electronics: turrets, Exo-Suits, predator weapons, "
        "lasers, smartguns, shock and sonic grenades, trackers, stimulators, reticles, its own "
        "kind, and whatever else Mother allows. Every try is a use.", 5, uses=5,
        switches=False),
    _ability_booster("motion-tracker", "Motion Tracker", "intellect"),
    _ability_booster("muscle-stimulator", "Muscle Stimulator", "physique"),
    Equipment("pheromone-masker", "Pheromone Masker",
        "Until the next fight ends, eggs ignore you, and so do other xenomorphs that you leave "
        "alone.", 5, repairable=False),
    _ability_booster("sight-reticle", "Sight Reticle", "accuracy"),
    Equipment("welding-torch", "Welding Torch",
        "An action seals a door, or cuts open a door or a container.", 5, uses=4, switches=False),
)
# fmt: on
