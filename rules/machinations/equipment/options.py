"""What can be added to armour, a weapon, a craft or a beast, and what it does to the price."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from typing import Any

from rules.catalogue import Catalogue
from rules.machinations.content.effects import Adjust, Effect, Feature, Grant, Move, Multiply
from rules.machinations.content.stats import Save, Stat
from rules.machinations.equipment.figures import Alter

MANY = 20
DAMAGE_TYPES = ("cold", "energy", "heat", "impact", "light", "penetrating", "slashing", "volt")
CRAFT_SAVES = (Save.TOUGHNESS, Save.REFLEXES, Save.POWER)
LOCOMOTION = ("ground", "aquatic", "aerial")


@dataclass(frozen=True)
class DesignOption(Feature):
    """An option that can be added to a base ware. Its effects apply once for each pick."""

    _: KW_ONLY
    rate: Fraction
    """What a pick adds to the price multiplier."""
    most: int = 1
    rising: bool = False
    """The second pick costs twice the rate, the third three times, and so on."""
    family: str = ""
    """A design can have only one option from each family."""
    damage: str = ""
    """The bought damage type that it needs."""
    asks: str = ""
    answers: tuple[str, ...] = ()
    """What a pick may be for, if it `asks` and not just anything will do."""
    alters: Sequence[Alter] = ()
    """What each pick of a campaign's own option does to its weapon or craft."""

    def multiplier(self, picks: int) -> Fraction:
        """Return what so many picks add to the price multiplier."""
        return self.rate * (picks * (picks + 1) // 2 if self.rising else picks)

    @property
    def facts(self) -> list[str]:
        more = " a pick" if self.most > 1 else ""
        if self.rising:
            more = ", rising with each pick"
        return [*map(str, self.alters), *super().facts, f"{float(self.rate):+g} × base{more}"]


def _extra(name: str, rate: str, summary: str, *effects: Effect, **more: Any) -> DesignOption:
    """Return an option whose key is made from its name."""
    key = "-".join(name.lower().replace(":", "").replace("'", "").split())
    return DesignOption(key, name, summary, effects, rate=Fraction(rate), **more)


def _high_speed_option(name: str, factor: int) -> DesignOption:
    """Return an armour option that multiplies its wearer's speed."""
    effect = Multiply(Stat.SPEED, Fraction(factor))
    return _extra(
        f"High Speed: {name}", str(factor), "Wheels, skids or worse.", effect, family="speed"
    )


# fmt: off
ARMOUR_OPTIONS = Catalogue(
    "Armour options",
    _extra("Active Camouflage", "5", "A shifting skin: reroll one Stealth check an encounter."),
    _extra("Battle Computer", "3", "A visor full of arrows and advice.",
           Adjust(Stat.INITIATIVE, +1), most=3),
    _extra("Brawler", "3", "Shaped to turn a blow.", Adjust(Stat.CLOSE_DEFENCE, +1), most=MANY),
    _extra("Gunner", "3", "Sees the shot coming.", Adjust(Stat.RANGED_DEFENCE, +1), most=MANY),
    _extra("Camouflage", "0.1", "+1 Stealth in one terrain for each pick.", most=MANY,
           asks="Terrains"),
    _extra("Fashion Statement: Street", "5", "Turns heads at the spaceport.", family="fashion"),
    _extra("Fashion Statement: Designer", "10", "Turns heads at the embassy.", family="fashion"),
    _extra("Fashion Statement: Haute Couture", "100", "Has its own publicist.", family="fashion"),
    _extra("Flight Systems", "5", "Lifts you off the deck.", Move("Fly", Fraction(2))),
    _high_speed_option("Double", 2),
    _high_speed_option("Triple", 3),
    _high_speed_option("Quadruple", 4),
    _extra("Invisibility", "10",
           "Attackers are at -5. A wound reveals you for a turn.", Grant("stealth")),
    _extra("Jump Jets", "1.5", "Leap 25 m forward or 12 m up."),
    _extra("Life Support", "1", "Seals tight, with air of its own."),
    _extra("Power Assist", "1", "Motors that cancel one point of the suit's penalty.", most=3),
    _extra("Power Enhancement", "2", "Servos for bending bars and people.",
           Adjust(Save.POWER, +1), Adjust(Stat.CLOSE_DAMAGE, +1), most=3),
    _extra("Reinforced", "2.5", "Thicker where it counts.", Adjust(Stat.ARMOUR, +1), most=3),
)

FORCEFIELD_OPTIONS = Catalogue(
    "Forcefield options",
    _extra("Visible", "0.5", "Glows all the time, in the pattern that you like."),
)

_ANY_WEAPON = (
    _extra("Armour Defeating", "2", "The target's armour die counts one size smaller.", most=MANY),
    _extra("Concealable", "5", "Tucks away, and slips past most scanners."),
    _extra("Damage Type", "1", "Replaces the free type. Two can mix, and more add a Selector.",
           most=7, rising=True, asks="Types", answers=DAMAGE_TYPES),
    _extra("Damage Selector", "1", "A dial with one pick for each mode, and at least two.", most=8),
    _extra("Freezing", "1.5", "Each hit costs 1 Initiative for the fight, unless Toughness saves.",
           damage="cold"),
    _extra("Igniting", "1.5", "The target burns for d4 a turn until it saves Reflexes.",
           damage="heat"),
    _extra("Shocking", "1.5", "The target loses its next turn, unless Toughness saves.",
           damage="volt"),
    _extra("Vicious", "3", "The damage die grows one size, as far as d20.", most=5),
)

CLOSE_OPTIONS = Catalogue(
    "Close weapon options",
    *_ANY_WEAPON,
    _extra("Double", "1", "May strike twice for one attack, each at -5."),
    _extra("Thrown", "0.25", "Flies 20, 10 or 5 m by size, plus your Strength bonus."),
)

RANGED_OPTIONS = Catalogue(
    "Ranged weapon options",
    *_ANY_WEAPON,
    _extra("Autofire", "2", "One more target, or one more damage die to take the best of. "
           "-2 Ammo Save.", most=10),
    _extra("Explosive", "1.5", "A metre more of blast, one die size weaker. Reflexes avoids it.",
           most=MANY),
    _extra("Extra Capacity", "0.5", "+1 Ammo Save. At 20 it never runs dry.", most=MANY),
    _extra("Reduced Capacity", "-0.25", "-2 Ammo Save. At 0, every shot is a magazine.", most=9),
    _extra("Targeter", "2.5", "+1 to hit.", most=3),
    _extra("Inaccurate", "-0.25", "-1 to hit.", most=3),
    _extra("Long Range", "0.5", "Reaches one range band further.", most=5),
    _extra("Overload", "1.5", "One shot of double damage wrecks it. With two picks, that only "
           "empties the magazine.", most=2),
    _extra("Integral", "0.1", "The melee attachment is part of the gun, and loses its -1 to hit."),
)

_ANY_CRAFT = (
    _extra("Armour Plating", "2", "The armour die grows one size, as far as d12.", most=5,
           family="hull"),
    _extra("Solid", "0.25", "One more Hit Die.", most=MANY),
    _extra("Shields: Deflector", "0.5", "+1 Defence.", most=3, family="shields"),
    _extra("Shields: Absorption", "0.5", "Soaks up 10 damage.", most=3, family="shields"),
    _extra("Improved Save", "0.2", "+1 to one save: Toughness, unless you say.", most=MANY,
           rising=True, asks="Saves", answers=CRAFT_SAVES),
    _extra("Self Repair", "5", "Knits back a hit point every turn."),
    _extra("Faster", "2", "One step up in speed.", most=4, family="speed"),
    _extra("Slower", "-0.1", "One step down in speed.", most=4, family="speed"),
    _extra("Overthrust", "1", "A thirsty, clumsy burst of one more step of speed."),
    _extra("Automatic Systems", "0.1", "A machine takes one crew member's seat.", most=70),
    _extra("Improved Sensors", "0.3", "+1 for whoever is on the sensors.", most=3),
    _extra("Stealth", "0.2", "One rank of Stealth for the craft itself.", most=6),
    _extra("Cloaking Device", "10", "No sensor can find it, while the power holds."),
    _extra("Tractor Beam", "0.4", "Reels things in with the Power save."),
    _extra("Repulsor Beam", "0.4", "Shoves things off with the Power save."),
    _extra("Killer Paint Job: Street", "2", "Flames down the side.", family="paint"),
    _extra("Killer Paint Job: Luxury", "5", "Nine coats, and chrome.", family="paint"),
    _extra("Killer Paint Job: Bespoke", "10", "Signed by the artist.", family="paint"),
)

SHIP_OPTIONS = Catalogue(
    "Ship customisations",
    _extra("Warp Drive", "0.2", "Other stars, within your lifetime."),
    _extra("Cargo Storage", "0.2", "A hold of 50,000 tons for each Scale. Each further pick adds "
           "50,000.", most=MANY),
    _extra("Quarters", "0.1", "One grade up, towards Luxury. A fighter starts with none.", most=4),
    *_ANY_CRAFT,
    _extra("Foil Hull", "-0.25", "No armour. Do not lean on it.", family="hull"),
    _extra("Can't Land", "-0.25", "Orbit is as low as it goes."),
    _extra("Aquatic Capability", "1", "Potters about under water."),
    _extra("Escape Pods: Basic", "0.1", "A seat each, and a hope.", family="pods"),
    _extra("Escape Pods: Stasis", "0.2", "Sleep until someone comes.", family="pods"),
    _extra("Escape Pods: Warp", "0.5", "They limp to a safe world by themselves.", family="pods"),
    _extra("Fabber", "2", "Prints its own spares from raw stock."),
    _extra("Medical Bay", "0.5", "Beds and kit for the usual casualties."),
    _extra("Science Suite", "0.5", "A laboratory for whatever you brought aboard."),
    _extra("Shuttle Bay", "0.1", "Parking for one fighter or hopper.", most=MANY),
    _extra("Stasis Tanks", "0.5", "The whole crew can sleep out the centuries."),
)

VEHICLE_OPTIONS = Catalogue(
    "Vehicle customisations",
    _extra("Cargo Storage", "0.1", "A hold of a ton for each Scale. Each further pick adds a ton.",
           most=100),
    _extra("Travel Mode", "1", "Another way to go. Aquatic twice dives, and aerial twice hovers.",
           most=4, asks="Modes", answers=LOCOMOTION),
    *_ANY_CRAFT,
    _extra("Manual Control", "-0.05", "All levers and cranks: it takes one more crew.", most=MANY),
)

TRAINING = Catalogue(
    "Beast training",
    _extra("Burden", "2", "Hauls your luggage, but not you."),
    _extra("Riding", "3", "Carries a rider, if it has 3 Hit Dice or more."),
    _extra("Attack", "5", "Bites the people that you point at."),
)
# fmt: on

OPTIONS = {
    "armour": ARMOUR_OPTIONS,
    "forcefield": FORCEFIELD_OPTIONS,
    "close-weapon": CLOSE_OPTIONS,
    "ranged-weapon": RANGED_OPTIONS,
    "ship": SHIP_OPTIONS,
    "vehicle": VEHICLE_OPTIONS,
    "beast": TRAINING,
}


def cumulative(extra: DesignOption) -> DesignOption:
    """Return the option as M31's house rule prices it: each step of shields is paid for."""
    return replace(extra, rising=True) if extra.family == "shields" else extra
