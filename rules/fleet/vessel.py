"""A ship as it stands: its design, its people, and what stays with it between battles."""

from collections.abc import Iterable
from functools import cached_property

from pydantic import BaseModel

from rules.explained import Part
from rules.fleet.fate import SEVERITIES
from rules.fleet.ships import Design, Room, Sheet
from rules.fleet.skills import TRACKS
from rules.fleet.stunts import BRAIN
from rules.fleet.tables import Tables

THE_CREW = "The crew"
ARREARS = ("Running on Fumes", "Mutinous for Want of Pay", "Falling Apart at the Seams")
LOSSES = {"structure": "destroyed", "systems": "derelict", "crew": "dead in space"}


class Consequence(BaseModel):
    track: str
    severity: int
    extra: bool = False
    text: str
    system: str = ""
    """What it disables."""
    replaces: str = ""
    """The aspect that an Extreme one stands in for."""
    suspended: bool = False

    def fills(self, room: Room) -> bool:
        return self.track in room.tracks and (self.severity, self.extra) == room[::2]

    def __str__(self) -> str:
        return f"{self.text} ({SEVERITIES[self.severity]})"


class Upkeep(BaseModel):
    month: int = 0
    owed: int = 0
    payers: list[int] = []
    """The characters who have had their roll this month."""
    missed: int = 0
    lingers: bool = False
    """The third aspect outlasts its debt by a month."""

    @property
    def aspects(self) -> list[str]:
        return [*dict.fromkeys(ARREARS[: self.missed] + ARREARS[2:] * self.lingers)]


class Condition(BaseModel):
    boxes: dict[str, list[int]] = {}
    consequences: list[Consequence] = []
    lost: list[str] = []
    """The tracks on which it has been taken out."""
    fate: int = 0
    session: int = -1
    """The one in which its fate points were last topped up."""
    upkeep: Upkeep = Upkeep()


class Station(BaseModel):
    skill: str
    name: str
    rank: int


class Vessel(BaseModel):
    id: int = 0
    name: str
    faction: str = ""
    """With none, it is the crew's, and keeps no secret from any player."""
    design: Design
    tables: dict[str, list[int]] = {}
    condition: Condition = Condition()
    stations: list[Station] = []

    def __str__(self) -> str:
        return self.name

    @property
    def owner(self) -> str:
        return self.faction or THE_CREW

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.design, Tables(self.tables))

    def top_up(self, session: int) -> None:
        if self.condition.session < session:
            self.condition.session = session
            self.condition.fate = max(self.condition.fate, self.sheet.refresh.value)

    @property
    def loss(self) -> str:
        return next((LOSSES[key] for key in TRACKS if key in self.condition.lost), "")

    @property
    def aspects(self) -> list[str]:
        """Its own, from the High Concept down."""
        scars = {each.replaces: each.text for each in self.condition.consequences if each.replaces}
        own = [scars.get(each, each) for each in self.design.aspects]
        return [each for each in (self.design.concept, *own) if each]

    @property
    def troubles(self) -> list[str]:
        """The aspects that anyone can see, and use against it."""
        harms = [each.text for each in self.condition.consequences if not each.suspended]
        return harms + self.condition.upkeep.aspects

    def system_name(self, key: str) -> str:
        return key.title() if key == BRAIN else self.sheet.slot(key).name

    def works(self, key: str) -> bool:
        down = (each.system for each in self.condition.consequences if not each.suspended)
        return self.sheet.is_fitted(key) and key not in down

    def help_with(self, key: str) -> list[Part]:
        """From whoever is better at it than the ship is."""
        skill = self.sheet.slot(key).skill.key
        rating = self.sheet.rating(key)
        better = [each for each in self.stations if each.skill == skill and each.rank > rating]
        return [Part(each.name, 1) for each in better[:1]]

    def ticked(self, track: str) -> list[int]:
        return self.condition.boxes.get(track, [])

    def free_boxes(self, track: str) -> list[int]:
        boxes = range(1, self.sheet.tracks[track].boxes.value + 1)
        return [box for box in boxes if box not in self.ticked(track)]

    def set_boxes(self, track: str, boxes: Iterable[int]) -> None:
        self.condition.boxes[track] = sorted({*boxes})
        if not self.ticked(track):
            del self.condition.boxes[track]

    def filling(self, room: Room) -> Consequence | None:
        return next((each for each in self.condition.consequences if each.fills(room)), None)

    def free_rooms(self, track: str) -> list[Room]:
        return [
            room for room in self.sheet.rooms if track in room.tracks and not self.filling(room)
        ]

    def lose(self, track: str) -> None:
        """Being taken out fills the track, which is what there is to repair."""
        self.condition.lost = sorted({*self.condition.lost, track})
        self.set_boxes(track, self.ticked(track) + self.free_boxes(track))

    def damage_dropped_by(self, design: Design) -> list[str]:
        """The names of the damaged parts that this refit would remove, or leave too small."""
        sheet = Sheet(design, self.sheet.tables)
        harms = self.condition.consequences
        lengths = {key: track.boxes.value for key, track in sheet.tracks.items()}
        keys = [
            key for key, boxes in self.condition.boxes.items() if boxes[-1] > lengths.get(key, 0)
        ]
        keys += [each.track for each in harms if each.track not in lengths]
        keys += [each.system for each in harms if each.system and not sheet.is_fitted(each.system)]
        return [self.system_name(key) for key in dict.fromkeys(keys)]

    def fit_damage(self) -> None:
        """Out of battle: drop the damage to whatever changed tables have taken away."""
        condition = self.condition
        tracks = self.sheet.tracks
        for key, boxes in [*condition.boxes.items()]:
            self.set_boxes(
                key, (n for n in boxes if key in tracks and n <= tracks[key].boxes.value)
            )
        condition.lost = [key for key in condition.lost if key in tracks]
        condition.consequences = [each for each in condition.consequences if each.track in tracks]
        for each in condition.consequences:
            each.suspended = False
            if each.system not in (*self.sheet.slots, BRAIN):
                each.system = ""
