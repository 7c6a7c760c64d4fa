"""Ships and vehicles before any customisation."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.catalogue import Catalogue
from rules.machinations.content.effects import Effect
from rules.machinations.equipment.figures import Alter
from rules.machinations.equipment.gear import Ware
from rules.money import coins

SPEEDS = ("Stationary", "Crawling", "Slow", "Moderate", "Fast", "Racing")
BASE_SAVE = 5


@dataclass(frozen=True)
class Hull(Ware):
    scale: int
    hit_dice: int
    crew: int
    attack: int
    speed: str
    saves: tuple[int, int, int]
    """Toughness, Reflexes and Power, with its save points shared out in the usual way."""
    passengers: int = 0
    alters: Sequence[Alter] = ()
    """What is built into a campaign's own hull, such as a hold."""
    effects: Sequence[Effect] = ()
    """Its reminders."""

    @property
    def section(self) -> str:
        return "Vehicles"

    @property
    def features(self) -> list[str]:
        figures = [f"Scale {self.scale}", f"{self.hit_dice} HD", self.speed, f"Crew {self.crew}"]
        return [*figures, *map(str, (*self.alters, *self.effects))]

    @property
    def looks_like(self) -> str:
        """The key of the book's hull that it is drawn as: the nearest to it in Scale."""
        book = SHIPS if isinstance(self, ShipHull) else VEHICLES
        return min(book, key=lambda each: abs(each.scale - self.scale)).key


class ShipHull(Hull):
    @property
    def section(self) -> str:
        return "Ships"


# fmt: off
SHIPS = Catalogue(
    "Ships",
    ShipHull("fighter-hopper", "Fighter/Hopper", "A seat, an engine and not much in between.",
             coins(2_000), 2, 3, 1, +1, "Fast", (5, 8, 5)),
    ShipHull("frigate-transport", "Frigate/Transport", "Big enough to live and smuggle in.",
             coins(10_000), 4, 4, 10, 0, "Moderate", (7, 5, 7)),
    ShipHull("cruiser-heavy-transport", "Cruiser/Heavy Transport",
             "Has decks that nobody has visited in months.",
             coins(50_000), 6, 5, 30, 0, "Slow", (7, 5, 8)),
    ShipHull("battleship-bulk-transport", "Battleship/Bulk Transport",
             "It affects the tides.", coins(250_000), 8, 6, 50, 0, "Crawling", (8, 5, 8)),
)

VEHICLES = Catalogue(
    "Vehicles",
    Hull("personal-transport", "Personal Transport", "A bike, a skiff or a flying saddle.",
         coins(500), 1, 3, 1, +1, "Fast", (5, 8, 5)),
    Hull("group-transport", "Group Transport", "The getaway car.",
         coins(1_000), 2, 4, 1, 0, "Moderate", (7, 5, 7), passengers=4),
    Hull("cargo-transport", "Cargo Transport", "A truck, a bus or a barge.",
         coins(2_000), 3, 5, 2, 0, "Slow", (7, 5, 8), passengers=15),
    Hull("oversize", "Oversize", "A building that has decided to leave.",
         coins(4_000), 4, 6, 10, 0, "Crawling", (8, 5, 8), passengers=50),
)
# fmt: on
