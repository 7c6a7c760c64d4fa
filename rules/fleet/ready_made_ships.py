"""Ready-made ships, legal under the default tables."""

from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry
from rules.fleet.ship_design import Design, Ranked


@dataclass(frozen=True)
class Stock(Entry):
    design: Design

    @property
    def facts(self) -> list[str]:
        return [f"Hull {self.design.hull}"]


def stock(name: str, concept: str, column: str, stunts: str, *aspects: str) -> Stock:
    """Return a ready-made ship. Its column is written from the top down, two skills to a rank."""
    keys = column.split()
    hull = len(keys) // 2
    skills = [Ranked(key=key, rank=hull - at // 2) for at, key in enumerate(keys)]
    design = Design(
        hull=hull, skills=skills, stunts=stunts.split(), concept=concept, aspects=[*aspects]
    )
    return Stock(name.lower(), name, concept, design)


# fmt: off
STOCK = Catalogue(
    "Ready-made ships",
    stock("Gnat", "A gun with a seat on it",
          "beams engines",
          "advanced-drive stealth-package",
          "Too Small to Bother With"),
    stock("Wren", "An honest courier, mostly",
          "engines cargo-holds  beams tactics",
          "atmospheric external-cargo-pods",
          "Knows Every Back Door", "Paid on Delivery"),
    stock("Halberd", "A patrol ship that never gives up a chase",
          "beams crew  shields tactics  systems repair-drones",
          "superluminal advanced-shield-systems dependable",
          "Drilled Until It Hurts", "By the Book"),
    stock("Magpie", "A corsair that takes its prizes whole",
          "marines sensors  engines tactics  flack systems",
          "armoured-carriers ew-specialists sensor-decoy",
          "Flies Any Flag", "Every Hand Has a Share"),
    stock("Bastion", "An old carrier with one more war in her",
          "structure fighters  tactics marines  systems flack  crew torpedoes",
          "armoured-plating experienced-crew shuttles colourful-history",
          "Built Like a Bank Vault", "Pilots with Something to Prove", "Slow to Turn",
          "Last Ship Out of the Siege"),
    stock("Tyrant", "A battleship meant to be seen from the ground",
          "torpedoes structure  beams crew  shields bombers  tactics systems  sensors flack",
          "superluminal rod-from-god pin-point-accuracy advanced-guidance-systems",
          "Its Name Empties Ports", "Guns on Every Deck", "Nobody Dares Correct the Admiral"),
)
# fmt: on
