"""Armour, forcefields and weapons as they come off the rack, before any options."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.catalogue import Catalogue
from rules.machinations.content.effects import Effect
from rules.machinations.equipment.gear import Ware
from rules.money import coins

RANGE_METRES = {"Point Blank": 25, "Close": 50, "Medium": 100, "Long": 200, "Extreme": 500}
RANGES = (*RANGE_METRES, "Line of sight")


@dataclass(frozen=True)
class Equipment(Ware):
    """A ware that is worn or wielded."""

    effects: Sequence[Effect] = field(default=(), kw_only=True)
    """What it does to the sheet while it is equipped."""

    @property
    def figures(self) -> list[str]:
        """What it does in a fight, as short phrases."""
        raise NotImplementedError

    @property
    def features(self) -> list[str]:
        return [*self.figures, *map(str, self.effects)]


@dataclass(frozen=True)
class Armour(Equipment):
    sides: int
    """The protection die. A flat point is a die of one side."""
    penalty: int
    """Taken off both Defences and the Reflexes save."""

    @property
    def section(self) -> str:
        return "Armour"

    @property
    def figures(self) -> list[str]:
        protection = "1" if self.sides == 1 else f"d{self.sides}"
        bulk = [f"-{self.penalty} Defences and Reflexes"] if self.penalty else []
        return [f"{protection} protection", *bulk]


@dataclass(frozen=True)
class Forcefield(Equipment):
    deflects: int = 0
    absorbs: int = 0

    @property
    def section(self) -> str:
        return "Forcefields"

    @property
    def figures(self) -> list[str]:
        deflects = [f"+{self.deflects} Ranged Defence"] if self.deflects else []
        absorbs = [f"Absorbs {self.absorbs} damage per fight"] if self.absorbs else []
        return deflects + absorbs


@dataclass(frozen=True)
class Weapon(Equipment):
    sides: int
    expertise: str
    """The Weapon Expert speciality that covers it."""
    accuracy: int = field(default=0, kw_only=True)
    bonus: int = field(default=0, kw_only=True)
    size: str = field(default="", kw_only=True)
    """Of a close weapon: small, medium or large."""

    @property
    def section(self) -> str:
        return "Close weapons"

    @property
    def figures(self) -> list[str]:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        accuracy = [f"{self.accuracy:+} to hit"] if self.accuracy else []
        return [f"d{self.sides}{bonus} damage", *accuracy, *self.handling]

    @property
    def handling(self) -> list[str]:
        """What to say of how it is used: its grip or, for a gun, its range and Ammo Save."""
        return [self.expertise.capitalize()]


@dataclass(frozen=True)
class RangedWeapon(Weapon):
    range: str
    ammo_save: int

    @property
    def section(self) -> str:
        return "Ranged weapons"

    @property
    def handling(self) -> list[str]:
        metres = RANGE_METRES.get(self.range)
        reach = f"{self.range} range ({metres} m)" if metres else self.range
        return [reach, f"Ammo Save {self.ammo_save}"]


# fmt: off
ARMOUR = Catalogue(
    "Armour",
    Armour("ultralight", "Ultralight Armour",
           "A skinsuit or stout overalls. Layers with any other suit for +1 protection.",
           coins(10), sides=1, penalty=0),
    Armour("very-light", "Very Light Armour",
           "Fatigues or riding leathers. Some of it hides beneath ordinary clothes.",
           coins(20), sides=2, penalty=0),
    Armour("light", "Light Armour", "Padding meant for rough sports, pressed into rougher service.",
           coins(50), sides=3, penalty=0),
    Armour("medium", "Medium Armour", "A patrol officer's vest: the best that won't slow you down.",
           coins(100), sides=4, penalty=0),
    Armour("heavy", "Heavy Armour", "Helmet, vest and gauntlets for people who go in first.",
           coins(200), sides=6, penalty=1),
    Armour("very-heavy", "Very Heavy Armour", "A plated carapace, soft only at the joints.",
           coins(500), sides=8, penalty=1),
    Armour("ultra-heavy", "Ultra Heavy Armour",
           "A jointed hard suit from head to toe. You will wish it had motors.",
           coins(1_000), sides=10, penalty=2),
    Armour("juggernaut", "Juggernaut Armour", "A little mech, not so much worn as driven.",
           coins(2_500), sides=12, penalty=3),
)

FORCEFIELDS = Catalogue(
    "Forcefields",
    Forcefield("light-deflector", "Light Deflector Field",
               "A shield that nudges shots aside. One field at a time.", coins(5), deflects=1),
    Forcefield("medium-deflector", "Medium Deflector Field",
               "A shield that shoves shots aside. One field at a time.", coins(50), deflects=2),
    Forcefield("heavy-deflector", "Heavy Deflector Field",
               "A shield that makes shots someone else's problem. One field at a time.",
               coins(500), deflects=3),
    Forcefield("light-absorption", "Light Absorption Field",
               "A shield that sips damage before you feel it. One field at a time.",
               coins(10), absorbs=5),
    Forcefield("medium-absorption", "Medium Absorption Field",
               "A shield that drinks damage before you feel it. One field at a time.",
               coins(100), absorbs=10),
    Forcefield("heavy-absorption", "Heavy Absorption Field",
               "A shield that gulps damage before you feel it. One field at a time.",
               coins(1_000), absorbs=20),
)

CLOSE_WEAPONS = Catalogue(
    "Close weapons",
    Weapon("small-simple", "Small Simple Weapon", "A knife, a cosh or a persuasive spanner.",
           coins(1), 4, "one-handed", size="small"),
    Weapon("small-martial", "Small Martial Weapon", "A dagger, a baton or a hatchet.",
           coins(2), 6, "one-handed", size="small"),
    Weapon("small-deadly", "Small Deadly Weapon",
           "A stiletto or spiked knuckles, with no innocent explanation.",
           coins(5), 8, "one-handed", size="small"),
    Weapon("medium-simple", "Medium Simple Weapon", "A club, a machete or a parade sabre.",
           coins(5), 6, "one-handed", size="medium"),
    Weapon("medium-martial", "Medium Martial Weapon",
           "A sword, an axe or a mace. Every pirate needs a cutlass.",
           coins(10), 8, "one-handed", size="medium"),
    Weapon("medium-deadly", "Medium Deadly Weapon",
           "A duellist's sword or a war hammer, probably with a name.",
           coins(20), 10, "one-handed", size="medium"),
    Weapon("large-simple", "Large Simple Weapon", "A staff, a spear or a sledgehammer.",
           coins(20), 8, "two-handed", size="large"),
    Weapon("large-martial", "Large Martial Weapon", "A halberd, a glaive or a battle axe.",
           coins(50), 10, "two-handed", size="large"),
    Weapon("large-deadly", "Large Deadly Weapon",
           "A great sword or a maul that needs its own seat on the shuttle.",
           coins(100), 12, "two-handed", size="large"),
)

RANGED_WEAPONS = Catalogue(
    "Ranged weapons",
    RangedWeapon("pistol-small-calibre", "Small Calibre Pistol",
                 "A holdout gun or pocket laser for settling card games.",
                 coins(25), 4, "pistol", "Point Blank", 18),
    RangedWeapon("pistol-medium-calibre", "Medium Calibre Pistol",
                 "The blaster or handgun on every spacer's hip.",
                 coins(50), 6, "pistol", "Close", 16),
    RangedWeapon("pistol-high-calibre", "High Calibre Pistol",
                 "A hand cannon, for when a gun should do the talking.",
                 coins(100), 8, "pistol", "Medium", 14),
    RangedWeapon("carbine-small-calibre", "Small Calibre Carbine",
                 "A stubby gun for corridors. Weapon Expert counts it as a rifle.",
                 coins(50), 4, "rifle", "Close", 18),
    RangedWeapon("carbine-medium-calibre", "Medium Calibre Carbine",
                 "The boarding party's blaster. Weapon Expert counts it as a rifle.",
                 coins(100), 6, "rifle", "Medium", 16),
    RangedWeapon("carbine-high-calibre", "High Calibre Carbine",
                 "A short gun with a long reach. Weapon Expert counts it as a rifle.",
                 coins(200), 8, "rifle", "Long", 14),
    RangedWeapon("rifle-shotgun-small-calibre", "Small Calibre Rifle/Shotgun",
                 "A colonist's gun for whatever is eating the crops.",
                 coins(100), 6, "rifle", "Close", 18),
    RangedWeapon("rifle-shotgun-medium-calibre", "Medium Calibre Rifle/Shotgun",
                 "Infantry issue across the galaxy, in slug or laser.",
                 coins(200), 8, "rifle", "Medium", 16),
    RangedWeapon("rifle-shotgun-high-calibre", "High Calibre Rifle/Shotgun",
                 "A sniper's gun, or a hunter's for game that hunts back.",
                 coins(500), 10, "rifle", "Long", 14),
    RangedWeapon("heavy-weapon-small-calibre", "Small Calibre Heavy Weapon",
                 "A machine gun or support laser. Small is a relative term.",
                 coins(200), 8, "heavy", "Medium", 14),
    RangedWeapon("heavy-weapon-medium-calibre", "Medium Calibre Heavy Weapon",
                 "An autocannon or plasma gun, best used outdoors.",
                 coins(500), 10, "heavy", "Long", 12),
    RangedWeapon("heavy-weapon-high-calibre", "High Calibre Heavy Weapon",
                 "A railgun or rocket launcher for disagreeing with the horizon.",
                 coins(1_000), 12, "heavy", "Extreme", 10),
)
# fmt: on
