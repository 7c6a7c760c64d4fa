"""The systems that fill a ship's skill column."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.catalogue import Catalogue, Entry


class Phase(StrEnum):
    STRATEGY = "strategy"
    SENSORS = "sensors"
    MOVEMENT = "movement"
    WEAPONS = "weapons"
    BOARDING = "boarding"
    SPECIAL = "special"


class Weapon(NamedTuple):
    """A weapon's range in zones, and what defends against it."""

    nearest: int
    farthest: int
    counters: tuple[str, ...] = ()
    """The skills whose Boosts help against it."""


@dataclass(frozen=True)
class Skill(Entry):
    _: KW_ONLY
    least_hull: int = 1
    repeats: bool = False
    table: str = ""
    """The row that turns its rank into what it rolls. Without one, it rolls its rank."""
    phase: Phase | None = None
    """When it can create an advantage."""
    weapon: Weapon | None = None
    has_boosts: bool = False
    speed: int = 0

    @property
    def is_squadron(self) -> bool:
        return bool(self.speed)

    @property
    def is_drones(self) -> bool:
        return self.table == "drones"

    @property
    def facts(self) -> list[str]:
        facts = []
        if self.weapon:
            nearest, farthest, _ = self.weapon
            facts.append(f"Range {nearest}–{farthest}" if farthest else "Range 0")
        if self.is_squadron:
            facts.append(f"Moves {self.speed}")
        if self.has_boosts:
            facts.append("A Boost for each rank")
        if self.least_hull > 1:
            facts.append(f"Hull {self.least_hull} or more")
        if self.repeats:
            facts.append("Can be taken again")
        return facts


def gun(key: str, summary: str, weapon: Weapon) -> Skill:
    """Return the skill of a weapon that has Boosts and can be taken again."""
    return Skill(
        key, key.title(), summary, repeats=True, phase=Phase.WEAPONS, weapon=weapon, has_boosts=True
    )


AGAINST_TORPEDOES = ("flack", "combat-drones")
BEAMS = Weapon(0, 2, ("shields",))
TRACKS = ("structure", "systems", "crew")
GUNS = ("beams", "torpedoes", "flack")
UNROLLED = ("structure", "systems", "salvage-drones")
INNATE = ("engines", "sensors", "systems", "crew")
"""A ship that lacks one of these still rolls it."""

# fmt: off
SKILLS = Catalogue(
    "Ship skills",
    gun("beams", "Energy batteries for near and middling ranges. Shields blunt them.", BEAMS),
    Skill("bombers", "Bombers", "A slow squadron that looses torpedoes from a zone or two away.",
          least_hull=4, repeats=True, table="squadron-skill", phase=Phase.WEAPONS,
          weapon=Weapon(1, 2, AGAINST_TORPEDOES), speed=1),
    Skill("cargo-holds", "Cargo Holds",
          "Each rank carries a unit of goods, and takes 1 off the upkeep of a trading month.",
          phase=Phase.SPECIAL),
    Skill("combat-drones", "Combat Drones",
          "Once launched they attack, or guard against torpedoes, with no crew action.",
          least_hull=3, table="drones", phase=Phase.WEAPONS, weapon=Weapon(0, 1, ("shields",)),
          has_boosts=True),
    Skill("crew", "Crew", "More free actions and Crew boxes, and better repairs and repelling.",
          table="crew-skill"),
    Skill("engines", "Engines",
          "Rolled to go further, and to cross difficult zones. Each rank also shortens a journey "
          "by a step of time.",
          phase=Phase.MOVEMENT),
    Skill("fighters", "Fighters", "A fast squadron with beams, which can screen its carrier.",
          least_hull=4, repeats=True, table="squadron-skill", phase=Phase.WEAPONS,
          weapon=Weapon(0, 2, ("shields", "flack")), speed=2),
    gun("flack", "Point-blank guns. Their Boosts work on torpedoes, squadrons and shuttles.",
        Weapon(0, 0)),
    Skill("marines", "Marines", "A squad with its own shuttles, to board ships or hold this one.",
          repeats=True),
    Skill("medical-bay", "Medical Bay",
          "Clears Crew boxes in battle, and helps with the crew’s consequences afterwards. Its "
          "bonus also goes on a character’s medical Science rolls.",
          least_hull=2, phase=Phase.SPECIAL),
    Skill("repair-bay", "Repair Bay",
          "Helps repairs between battles, also those of a ship whose hull is within its rank. Its "
          "bonus also goes on a character’s Crafts and Science rolls in the workshop.",
          least_hull=3, phase=Phase.SPECIAL),
    Skill("repair-drones", "Repair Drones",
          "Clear Structure boxes in battle once launched, and add to repairs afterwards.",
          least_hull=3, table="drones"),
    Skill("salvage-drones", "Salvage Drones", "Add their bonus to mining and to picking wrecks.",
          least_hull=3, table="drones"),
    Skill("sensor-drones", "Sensor Drones",
          "Once launched they take one free sensor action an exchange, up to a zone away.",
          least_hull=3, table="drones", phase=Phase.SENSORS),
    Skill("sensors", "Sensors", "Scanning and electronic warfare, a zone further for each rank.",
          phase=Phase.SENSORS),
    Skill("shields", "Shields", "Boosts to spend on defence against beams of any kind.",
          has_boosts=True),
    Skill("structure", "Structure", "More Structure boxes and, at high ranks, more consequences."),
    Skill("systems", "Systems", "More stunts and Systems boxes and, higher up, more consequences."),
    Skill("tactics", "Tactics", "Wins the initiative, defends the ship and makes brief advantages.",
          phase=Phase.STRATEGY),
    gun("torpedoes", "They reach far, but cannot arm inside their own zone. Flack blunts them.",
        Weapon(1, 3, AGAINST_TORPEDOES)),
)
# fmt: on
