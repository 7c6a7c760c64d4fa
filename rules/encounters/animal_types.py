"""The four types of animal, and the fifteen ways in which they make a living."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.catalogue import Catalogue, Entry

SUBTYPE_TOTALS = range(1, 14)
ATHLETICS, MELEE, RECON, SURVIVAL = SKILLS = (
    "Athletics",
    "Melee (Natural Weapons)",
    "Recon",
    "Survival",
)
EITHER = "Strength or Dexterity"


@dataclass(frozen=True)
class Diet(Entry):
    """What the book calls an animal's type."""

    weapons_dm: int
    armour_dm: int

    @property
    def facts(self) -> list[str]:
        return [f"Weapons {self.weapons_dm:+}", f"Armour {self.armour_dm:+}"]


HERBIVORE = Diet("herbivore", "Herbivore", "Lives on food that does not run away.", -6, +4)
OMNIVORE = Diet("omnivore", "Omnivore", "Takes plants or prey, as they come.", +4, 0)
CARNIVORE = Diet("carnivore", "Carnivore", "Kills what it eats.", +8, -2)
SCAVENGER = Diet("scavenger", "Scavenger", "Eats what others killed. Always has teeth.", 0, +2)
DIETS = Catalogue("Animal types", HERBIVORE, OMNIVORE, CARNIVORE, SCAVENGER)


@dataclass(frozen=True)
class Subtype(Entry):
    """A way of making a living, such as Grazer, with its modifiers and when it attacks or flees."""

    diet: Diet
    totals: tuple[int, ...]
    speed_dm: int
    least_speed: int
    attacks: int | Literal["with surprise", "if more numerous"]
    flees: int | Literal["if surprised"]
    modifiers: Mapping[str, int] = field(default_factory=dict)
    skills: tuple[str, ...] = ()
    attacks_if_bigger: int | None = None

    @property
    def section(self) -> str:
        return f"{self.diet.name}s"

    @property
    def temper(self) -> str:
        """When it attacks and when it flees, in words."""
        attacks = f"on {self.attacks}+" if isinstance(self.attacks, int) else self.attacks
        bigger = f" ({self.attacks_if_bigger}+ if bigger)" if self.attacks_if_bigger else ""
        flees = f"on {self.flees} or less" if isinstance(self.flees, int) else self.flees
        return f"Attacks {attacks}{bigger}, flees {flees}"

    @property
    def facts(self) -> list[str]:
        return [
            f"On {', '.join(map(str, self.totals))}",
            *(f"{name} {dm:+}" for name, dm in self.modifiers.items()),
            *self.skills,
            f"Speed 1D6{self.speed_dm:+}, at least {self.least_speed}",
            self.temper,
        ]


# fmt: off
SUBTYPES = Catalogue(
    "Animal subtypes",
    Subtype("filter", "Filter", "Strains its food from whatever passes through it.",
            HERBIVORE, (1, 2), -5, 0, 10, 5, {"Endurance": +4}),
    Subtype("intermittent", "Intermittent", "Ambles about, and eats when the mood takes it.",
            HERBIVORE, (3, 4, 5, 6), -4, 1, 10, 4, {"Pack": +4}),
    Subtype("grazer", "Grazer", "Feeds all day in a herd that is quick to stampede.",
            HERBIVORE, (7, 8, 9, 10, 11, 12, 13), -2, 2, 8, 6, {"Instinct": +2, "Pack": +4}),
    Subtype("gatherer", "Gatherer", "Carries food off to a hoard.",
            OMNIVORE, (1, 3, 5, 9, 12, 13), -3, 1, 9, 7, {"Pack": +2}, (RECON,)),
    Subtype("eater", "Eater", "Regards everything as lunch, the crew included.",
            OMNIVORE, (2, 4, 10), -3, 1, 5, 4, {"Endurance": +4, "Pack": +2}),
    Subtype("hunter", "Hunter", "Goes after whatever is smaller or weaker.",
            OMNIVORE, (6, 7, 8, 11), -4, 1, 10, 5, {"Instinct": +2}, (SURVIVAL,),
            attacks_if_bigger=6),
    Subtype("pouncer", "Pouncer", "Lies hidden, and springs.",
            CARNIVORE, (1, 3, 6), -4, 1, "with surprise", "if surprised",
            {"Dexterity": +4, "Instinct": +4}, (ATHLETICS, RECON)),
    Subtype("siren", "Siren", "Offers a bait, and waits for a taker.",
            CARNIVORE, (2, 12), -4, 0, "with surprise", 4, {"Pack": -4}),
    Subtype("killer", "Killer", "Attacks in a frenzy, hungry or not.",
            CARNIVORE, (4, 10), -3, 1, 6, 3, {EITHER: +4, "Instinct": +4, "Pack": -2}, (MELEE,)),
    Subtype("trapper", "Trapper", "Sets a snare, which catches anyone it surprises.",
            CARNIVORE, (5,), -5, 0, "with surprise", 5, {"Pack": -2}),
    Subtype("chaser", "Chaser", "Pursues its prey until the prey tires.",
            CARNIVORE, (7, 8, 9, 11, 13), -2, 2, "if more numerous", 5,
            {"Dexterity": +4, "Instinct": +2, "Pack": +2}, (ATHLETICS,)),
    Subtype("carrion-eater", "Carrion-Eater", "Comes to a carcass once the danger has left.",
            SCAVENGER, (1, 4, 7), -3, 1, 11, 7, {"Instinct": +2}, (RECON,)),
    Subtype("reducer", "Reducer", "Swarms over what nothing else would eat.",
            SCAVENGER, (2, 6, 8, 11), -4, 1, 10, 7, {"Pack": +4}),
    Subtype("hijacker", "Hijacker", "Shoulders hunters away from their kill.",
            SCAVENGER, (3, 9, 12), -4, 1, 7, 6, {"Strength": +2, "Pack": +2}),
    Subtype("intimidator", "Intimidator", "Wins its meals with noise and bluff.",
            SCAVENGER, (5, 10, 13), -4, 1, 8, 7),
)
# fmt: on


def subtype_on(total: int, diet: Diet) -> Subtype:
    """Return the subtype that this total gives for this type of animal."""
    return next(each for each in SUBTYPES if each.diet == diet and total in each.totals)
