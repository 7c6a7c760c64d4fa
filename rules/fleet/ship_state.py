"""A ship as it stands: its design, its people, and what stays with it between battles."""

from collections.abc import Iterable
from functools import cached_property

from pydantic import BaseModel

from rules.explained import Part
from rules.fleet.fate import SEVERITIES
from rules.fleet.ship_design import ConsequenceSlot, Design, Sheet
from rules.fleet.skills import TRACKS
from rules.fleet.stunts import BRAIN
from rules.fleet.tables import Tables

THE_CREW = "The crew"
ARREARS = ("Running on Fumes", "Mutinous for Want of Pay", "Falling Apart at the Seams")
LOSSES = {"structure": "destroyed", "systems": "derelict", "crew": "dead in space"}


class Consequence(BaseModel):
    """A lasting harm that absorbed a hit."""

    track: str
    severity: int
    extra: bool = False
    text: str
    system: str = ""
    """What it disables."""
    replaces: str = ""
    """The aspect that an Extreme one stands in for."""
    suspended: bool = False

    def fills(self, slot: ConsequenceSlot) -> bool:
        """Return whether it is the kind of consequence that this slot holds."""
        is_same_size = self.severity == slot.severity and self.extra == slot.extra
        return is_same_size and self.track in slot.tracks

    def __str__(self) -> str:
        return f"{self.text} ({SEVERITIES[self.severity]})"


class Upkeep(BaseModel):
    """How a ship's monthly maintenance stands."""

    month: int = 0
    owed: int = 0
    payers: list[int] = []
    """The characters who have had their roll this month."""
    missed: int = 0
    lingers: bool = False
    """The third aspect outlasts its debt by a month."""

    @property
    def aspects(self) -> list[str]:
        """The aspects that its arrears have brought."""
        aspects = list(ARREARS[: self.missed])
        if self.lingers and ARREARS[-1] not in aspects:
            aspects.append(ARREARS[-1])
        return aspects


class Condition(BaseModel):
    """A ship's damage, fate points and maintenance, which outlast a battle."""

    boxes: dict[str, list[int]] = {}
    consequences: list[Consequence] = []
    lost: list[str] = []
    """The tracks on which it has been taken out."""
    fate: int = 0
    session: int = -1
    """The one in which its fate points were last topped up."""
    upkeep: Upkeep = Upkeep()


class Station(BaseModel):
    """A character at one of the ship's skills, and their own rank in it."""

    skill: str
    name: str
    rank: int


class Vessel(BaseModel):
    """A ship with its design, its condition and its stations."""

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

    def refresh_fate_points(self, session: int) -> None:
        """Raise its fate points to its refresh, once in each session."""
        if self.condition.session < session:
            self.condition.session = session
            self.condition.fate = max(self.condition.fate, self.sheet.refresh.value)

    @property
    def loss(self) -> str:
        """How it was taken out, such as "derelict", or "" if it was not."""
        return next((LOSSES[key] for key in TRACKS if key in self.condition.lost), "")

    @property
    def aspects(self) -> list[str]:
        """Its own aspects from the High Concept down, as Extreme consequences have left them."""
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
        """Return whether a system is fitted, and not disabled by a consequence."""
        down = (each.system for each in self.condition.consequences if not each.suspended)
        return self.sheet.is_fitted(key) and key not in down

    def working_rating(self, key: str) -> int:
        """Return what a system rolls, or 0 while it is disabled."""
        return self.sheet.rating(key) if self.works(key) else 0

    def station_bonus(self, key: str) -> list[Part]:
        """Return the +1 of a character at this station who is better at it than the ship."""
        skill = self.sheet.slot(key).skill.key
        rating = self.sheet.rating(key)
        better = [each for each in self.stations if each.skill == skill and each.rank > rating]
        return [Part(each.name, 1) for each in better[:1]]

    def ticked(self, track: str) -> list[int]:
        """Return the numbers of a track's ticked boxes."""
        return self.condition.boxes.get(track, [])

    def free_boxes(self, track: str) -> list[int]:
        """Return the numbers of the boxes on a stress track that are not filled."""
        boxes = range(1, self.sheet.tracks[track].boxes.value + 1)
        return [box for box in boxes if box not in self.ticked(track)]

    def set_boxes(self, track: str, boxes: Iterable[int]) -> None:
        """Fill exactly these boxes on a stress track."""
        self.condition.boxes[track] = sorted({*boxes})
        if not self.ticked(track):
            del self.condition.boxes[track]

    def consequence_in(self, slot: ConsequenceSlot) -> Consequence | None:
        """Return the consequence that is in a slot, if any."""
        return next((each for each in self.condition.consequences if each.fills(slot)), None)

    def free_consequence_slots(self, track: str) -> list[ConsequenceSlot]:
        """Return the empty slots that a consequence on this track could fill."""
        return [
            slot
            for slot in self.sheet.consequence_slots
            if track in slot.tracks and not self.consequence_in(slot)
        ]

    def lose(self, track: str) -> None:
        """Mark a track as taken out, and tick all its boxes, which is what there is to repair."""
        self.condition.lost = sorted({*self.condition.lost, track})
        self.set_boxes(track, self.ticked(track) + self.free_boxes(track))

    def damage_dropped_by(self, design: Design) -> list[str]:
        """Return the damaged parts that a refit would remove, or leave too small."""
        sheet = Sheet(design, self.sheet.tables)
        harms = self.condition.consequences
        lengths = {key: track.boxes.value for key, track in sheet.tracks.items()}
        keys = [
            key for key, boxes in self.condition.boxes.items() if boxes[-1] > lengths.get(key, 0)
        ]
        keys += [each.track for each in harms if each.track not in lengths]
        keys += [each.system for each in harms if each.system and not sheet.is_fitted(each.system)]
        return [self.system_name(key) for key in dict.fromkeys(keys)]

    def trim_damage_to_tracks(self) -> None:
        """Out of battle, drop the damage to whatever changed tables have taken away."""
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
