"""Everything here that can be looked up, in the shapes that a game's reference has."""

from collections.abc import Mapping

from rules.catalogue import Catalogue, Entry
from rules.fleet.ready_made_ships import STOCK
from rules.fleet.rulings import RULINGS
from rules.fleet.skills import SKILLS
from rules.fleet.stunts import STUNTS

# fmt: off
BASICS = Catalogue(
    "How a fleet battle works",
    Entry("rolls", "Rolls",
          "Four dice, each -1, 0 or +1, and a skill. What the total beats its opposition by is its "
          "shifts. Three or more is a success with style."),
    Entry("exchanges", "Exchanges",
          "Each has six phases, and every ship has a turn in each. Most things that a ship does "
          "take a crew action. It has a few for the whole exchange, and more come at a penalty."),
    Entry("strategy", "1. Strategy", "Tactics can make an advantage that lasts for the exchange."),
    Entry("sensors", "2. Sensors",
          "Scan an enemy to read parts of its sheet, or attack its Systems."),
    Entry("movement", "3. Movement",
          "One zone is free. Full speed goes further, and through difficult zones. Evading trades "
          "aim for defence."),
    Entry("weapons", "4. Weapons",
          "Each weapon can fire once, against the target’s Tactics, or else make an advantage or "
          "replenish its Boosts."),
    Entry("boarding", "5. Boarding",
          "Marines cross to a ship in the same zone. Those already aboard fight or withdraw."),
    Entry("special", "6. Special",
          "Launch and land squadrons and drones, make repairs under fire, and use stunts."),
    Entry("boosts", "Boosts",
          "Weapons and Shields start a battle with one for each rank. Each adds 2 to a roll."),
    Entry("aspects", "Aspects",
          "Phrases that are true of a ship, a zone or the moment. A fate point, or a free invoke, "
          "turns one into +2 or a reroll. Points go back up to refresh in each session."),
    Entry("hits", "Hits",
          "One box absorbs shifts up to its number. Consequences absorb 2, 4, 6 or 8, and give the "
          "attacker a free invoke. A hit that is not all absorbed takes the ship out."),
    Entry("conceding", "Conceding",
          "A ship can leave between rolls. It gains a fate point, and one for each consequence "
          "that it took in the battle."),
)
# fmt: on
CATALOGUES: Mapping[str, Catalogue[Entry]] = {
    "basics": BASICS,
    "skills": SKILLS,
    "stunts": STUNTS,
    "ready-made": STOCK,
    "rulings": RULINGS,
}
