"""The book's traps, and those that a GM makes up."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from rules.catalogue import Catalogue, Entry
from rules.machinations.content.stats import Save
from rules.machinations.sessions import awards
from rules.parsing import PRINTABLE, AnyCase, Document, Json, Line, Whole

EFFECT_NAMES = {key: f"{key} damage" for key in awards.TRAP_EFFECTS} | {
    "alarm": "Raises the alarm",
    "incapacitation": "Incapacitates",
    "death": "Kills outright",
}

Sentence = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=300, pattern=PRINTABLE)
]


class TrapDesign(Document):
    """A trap's figures, as the GM saves them."""

    kind: Literal["trap"] = "trap"
    name: Line = ""
    summary: Sentence = ""
    disarm: Annotated[Whole, Field(ge=-2, le=2)] = 0
    """Added to the skill of whoever tries."""
    save: Annotated[Save, AnyCase] = Save.REFLEXES
    effect: awards.TrapEffect = "d6"

    @property
    def award(self) -> Json:
        """The award to log when the crew gets past it."""
        return {"kind": "trap", "name": self.name, "disarm": self.disarm, "effect": self.effect}

    @property
    def xp(self) -> int:
        return int(awards.read_deed(self.award).xp)

    @property
    def facts(self) -> list[str]:
        return [f"Disarm {self.disarm:+}", f"{self.save.label} save", EFFECT_NAMES[self.effect]]


@dataclass(frozen=True)
class Trap(Entry):
    """One of the book's traps."""

    disarm: int
    save: Save
    effect: awards.TrapEffect

    @property
    def design(self) -> TrapDesign:
        """The trap as a design that the GM can copy and edit."""
        return TrapDesign(**{name: each for name, each in vars(self).items() if name != "key"})

    @property
    def award(self) -> Json:
        """The award that beating it earns, as a session logs one."""
        return self.design.award

    @property
    def facts(self) -> list[str]:
        """Short phrases for its card: how hard it is to disarm, its save, its effect and its XP."""
        return [*self.design.facts, f"{self.design.xp} XP"]


# fmt: off
TRAPS = Catalogue(
    "Traps",
    Trap("laser-tripwire", "Laser Tripwire",
         "An unseen thread of light across the way, wired to the sirens.",
         -1, Save.REFLEXES, "alarm"),
    Trap("plasma-mine", "Plasma Mine",
         "A piece of a star in a jar, waiting for a boot.",
         -2, Save.REFLEXES, "d12"),
    Trap("primitive-pit-trap", "Primitive Pit Trap",
         "Ten feet of nothing under some foliage. Whoever falls in has a climb ahead.",
         +2, Save.LOGIC, "d6"),
    Trap("shotgun-mine", "Shotgun Mine",
         "One cartridge, one nail and a little loose earth.",
         +1, Save.REFLEXES, "d8"),
    Trap("unmatter-orb", "Unmatter Orb",
         "A pinhole into somewhere that does not allow atoms. Only stubbornness holds you "
         "together.",
         -2, Save.WILL, "death"),
)
# fmt: on
