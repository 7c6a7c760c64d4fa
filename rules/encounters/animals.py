"""A finished animal, and its stat block."""

from rules.encounters import animal_tables
from rules.encounters.animal_types import SUBTYPES, Subtype
from rules.encounters.terrains import TERRAINS, Movement
from rules.parsing import Document

METRES_A_STEP = 6


class Animal(Document):
    terrain: str
    subtype: str
    movement: Movement
    size: int
    strength: int
    dexterity: int
    endurance: int
    intelligence: int
    instinct: int
    pack: int
    skills: dict[str, int]
    weapons: dict[str, int]
    """Each one's extra dice of damage."""
    armour: int
    speed: int
    """In multiples of a human's."""

    @property
    def kind(self) -> Subtype:
        """Its subtype, such as Grazer."""
        return SUBTYPES[self.subtype]

    @property
    def weight_kg(self) -> int:
        return animal_tables.SIZES[self.size].kg

    @property
    def metres(self) -> int:
        """Its speed in metres."""
        return METRES_A_STEP * self.speed

    @property
    def scores(self) -> dict[str, int]:
        return {
            "Strength": self.strength,
            "Dexterity": self.dexterity,
            "Endurance": self.endurance,
            "Intelligence": self.intelligence,
            "Instinct": self.instinct,
            "Pack": self.pack,
        }

    @property
    def profile(self) -> str:
        """Its six scores, as one digit or letter each."""
        return "".join(map(animal_tables.pseudo_hex, self.scores.values()))

    @property
    def appearing(self) -> str:
        """The dice for how many appear, as text."""
        count, sides = animal_tables.appearing(self.pack)
        return f"{count}d{sides}" if count else "1"

    @property
    def damage(self) -> dict[str, int]:
        """How many D6 each of its weapons deals."""
        dice = animal_tables.damage_dice(self.strength)
        return {name: dice + extra for name, extra in sorted(self.weapons.items())}

    @property
    def covering(self) -> str:
        """What its armour looks like. That is decoration, for which the book has no throw."""
        if self.armour >= 5:
            return "Shell"
        return {Movement.WALKER: "Fur", Movement.FLYER: "Hide"}.get(self.movement, "Scales")

    @property
    def stat_block(self) -> list[str]:
        """Its three lines, as the book prints an animal."""
        kind = self.kind
        home = f"{TERRAINS[self.terrain].name} {self.movement.title()}"
        weapons = ", ".join(f"{name} ({dice}d6)" for name, dice in self.damage.items())
        return [
            f"{self.weight_kg:,}kg {kind.name} ({kind.diet.name}), {home}, {self.profile}, "
            f"#App: {self.appearing}",
            ", ".join(f"{name}-{rank}" for name, rank in sorted(self.skills.items())),
            f"{weapons}; {self.covering} ({self.armour}); Speed: {self.metres}m",
        ]
