"""The book's sample designs. Each is sold at the price that its parts come to."""

import re
from dataclasses import dataclass
from typing import Any

from rules.catalogue import Catalogue
from rules.machinations.equipment.gear import Ware
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.prices import quote
from rules.money import show


@dataclass(frozen=True)
class Sample(Ware):
    """A ready-made design, with the price that the book prints for it."""

    goods: Goods
    printed: str

    @property
    def section(self) -> str:
        return "Ready-made designs"

    @property
    def features(self) -> list[str]:
        misprint = (
            [f"The book prints {self.printed} gp"] if self.printed != show(self.price) else []
        )
        return [*quote(self.goods, ()).facts, *misprint]


def _sample(name: str, summary: str, printed: str, parts: str, **more: Any) -> Sample:
    """Return a sample design, priced by the rules.

    `parts` is the kind, the base, and then each option, once for each pick or as `key*3`.
    """
    kind, base, *picks = parts.split()
    options = {key: int(n or 1) for key, _, n in (pick.partition("*") for pick in picks)}
    goods = Goods(kind=kind, base=base, name=name, options=options, **more)
    key = re.sub(r"\W+", "-", name.lower().replace("'", ""))
    return Sample(key, name, summary, quote(goods, ()).price.value, goods, printed)


def _gun(base: str, scale: int) -> list[Goods]:
    """Return one gun at this Scale, as a craft's list of weapons."""
    return [Goods(kind="ranged-weapon", base=base, scale=scale)]


TERRAINS = ["urban", "desert", "jungle", "woodland", "grassland"]
LIGHT = {"damage-type": ["light"]}

# fmt: off
SAMPLES = Catalogue(
    "Ready-made designs",
    _sample("SpanCorp Stealthsuit", "Hard to see, and no help once you are seen.", "65",
            "armour ultralight active-camouflage camouflage*5", choices={"camouflage": TERRAINS}),
    _sample("Fauxdry Modular Combat Armour", "Fit for a firefight or a short spacewalk.", "410",
            "armour medium camouflage gunner life-support"),
    _sample("Shai-Han Honour Suit", "Somebody's heirloom. They will want it back.", "32,500",
            "armour juggernaut battle-computer power-assist*3 power-enhancement*3"),
    _sample("Cocodan Clawpick", "A tin opener for people.", "7",
            "close-weapon small-simple armour-defeating double vicious", damage_type="penetrating"),
    _sample("Fauxdry Stun Baton", "Ends arguments until the next turn.", "17",
            "close-weapon small-martial concealable damage-type shocking"),
    _sample("Xicillix Fuso-Knux", "A reactor worn on the fist. Read the small print.", "60",
            "close-weapon small-deadly armour-defeating*3 vicious*3"),
    _sample("Urlanth Dress Sabre", "Parade wear that can cross a room.", "6.25",
            "close-weapon medium-simple thrown", damage_type="slashing"),
    _sample("GIBS Grind Glove", "Never offer to shake on it.", "120",
            "close-weapon medium-martial armour-defeating vicious*3", damage_type="slashing"),
    _sample("iBlade Hardlight App", "The sword that you downloaded.", "180",
            "close-weapon medium-deadly armour-defeating damage-type concealable", choices=LIGHT),
    _sample("B'Gran Piezo-Club", "The Stone Age, electrified.", "70",
            "close-weapon large-simple damage-type shocking"),
    _sample("Bakakami Extendo-Staff", "Two metres of surprise, in a pocket.", "350",
            "close-weapon large-martial concealable double"),
    _sample("Northstar Axis Panzerblade", "For when the enemy came in a tank.", "1,300",
            "close-weapon large-deadly armour-defeating*6", damage_type="slashing"),
    _sample("ACS Gigantor Revolver", "More famous than sensible.", "675",
            "ranged-weapon pistol-high-calibre vicious*2 reduced-capacity", damage_type="impact"),
    _sample("Bankat Rota-Canone", "Spins up, then everything is holes.", "700",
            "ranged-weapon carbine-medium-calibre autofire*3", damage_type="impact"),
    _sample("Carstairs-Z'bri Flock-Smasher", "One shot, one flock.", "2,625",
            "ranged-weapon rifle-shotgun-high-calibre explosive*2 reduced-capacity*7 vicious",
            damage_type="impact"),
    _sample("Paree-Dakkar-Dakkar Autolaser", "Hold the trigger for as long as you like.", "1,800",
            "ranged-weapon heavy-weapon-small-calibre autofire damage-type overload "
            "extra-capacity*8", choices=LIGHT),
    _sample("Zootayanaha 1000SR Hoverbike", "All engine and attitude.", "3,00",
            "vehicle personal-transport faster killer-paint-job-street overthrust"),
    _sample("Jasper Mundano", "Nobody will ever describe it to the police.", "3,500",
            "vehicle group-transport armour-plating shields-deflector"),
    _sample("NSA Hilde APC", "Drives itself to the war, over water if need be.", "11,850",
            "vehicle group-transport armour-plating*3 automatic-systems shields-deflector*3 solid "
            "travel-mode", choices={"travel-mode": ["aquatic"]},
            weapons=_gun("heavy-weapon-high-calibre", 2)),
    _sample("Chubb Podular Transport Truck", "Slow, square and impossible to kill.", "9,100",
            "vehicle cargo-transport armour-plating automatic-systems cargo-storage*4 "
            "improved-save*2 solid", choices={"improved-save": ["power"]}),
    _sample("Zippy-Incorporated Fast Courier", "Outruns anything, and had better.", "8,425",
            "ship fighter-hopper cant-land faster foil-hull shields-deflector*3 quarters",
            weapons=_gun("pistol-small-calibre", 1)),
    _sample("Cympulse Light Trader", "Two seats, a big hold and no questions.", "40,400",
            "ship frigate-transport armour-plating cargo-storage automatic-systems*8",
            weapons=_gun("carbine-medium-calibre", 4)),
)
# fmt: on
