"""What a critical hit does to a craft."""

from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry, RollTable
from rules.machinations.content.stats import Save

WEAPON_DESTROYED = "weapon-destroyed"


@dataclass(frozen=True)
class Critical(Entry):
    """A critical hit on a craft. One that `lasts` stays until it is put right."""

    lasts: bool = True
    weakens: Save | None = None


# fmt: off
CRITICALS = Catalogue(
    "Craft criticals",
    Critical("lurch", "Lurch", "Everyone aboard saves Reflexes or loses 1 hit point.", False),
    Critical("sensors-hit", "Sensors hit", "-1 to rolls with the sensors (ruling M56)."),
    Critical("buckled-structure", "Buckled structure", "-1 Toughness.", weakens=Save.TOUGHNESS),
    Critical("damaged-stabiliser", "Damaged stabiliser", "-1 Reflexes.", weakens=Save.REFLEXES),
    Critical("engine-cut-out", "Engine cut-out", "It drifts for its next turn.", False),
    Critical("hyperdrive-damaged", "Hyperdrive damaged", "It is stuck below light speed."),
    Critical("plating-compromised", "Plating compromised", "The armour die is one size smaller."),
    Critical("controls-damaged", "Controls damaged", "-1 to every skill that is used on it."),
    Critical("exploding-terminal", "Exploding terminal",
             "Someone aboard saves Reflexes or takes d12.", False),
    Critical(WEAPON_DESTROYED, "Weapon destroyed", "That one will not fire."),
    Critical("shields-down", "Shields down", "They neither deflect nor absorb."),
    Critical("cargo-deck-holed", "Cargo deck holed", "A d100 says how much of the cargo is lost."),
    Critical("hull-breach", "Hull breach", "One section is open to space, with whoever was in it."),
    Critical("fire", "Fire", "It loses d4 hit points a turn until someone deals with it."),
    Critical("engine-damaged", "Engine damaged", "It is one step slower."),
    Critical("engine-destroyed", "Engine destroyed", "It is going nowhere."),
    Critical("power-out", "Power out", "No engines and no guns."),
    Critical("tumbling", "Tumbling", "It cannot be flown until a pilot rights it."),
    Critical("reactor-failing", "Reactor failing", "A d100 says how many minutes it has left."),
    Critical("obliterated", "Obliterated", "It is there, and then it is not.", False),
)
# fmt: on

CRITICAL_TABLE: RollTable[Critical] = RollTable("Craft criticals", 20, *enumerate(CRITICALS, 1))
