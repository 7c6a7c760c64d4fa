"""The book's enemies, as a GM adapts them."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from rules.machinations.catalogues import Content
from rules.machinations.enemies.book_enemies import ENEMIES, Enemy
from rules.machinations.enemies.designs import HitDice, Notes, Psionic, Shield
from rules.machinations.enemies.stat_block import Block
from rules.machinations.sessions.awards import GradeKey
from rules.parsing import Key, Line, Whole, parse


def _require_book_enemy(key: str) -> str:
    """Return the key, or refuse it if the book has no such enemy."""
    if key not in ENEMIES:
        raise ValueError(f"“{key}” is not one of the book's enemies")
    return key


Defence = Annotated[Whole, Field(ge=0, le=100)]
Bonus = Annotated[Whole, Field(ge=-20, le=100)]


class Variant(Psionic):
    """One of the book's enemies, regraded, and then with any figures that the GM has set."""

    kind: Literal["variant"] = "variant"
    name: Line = ""
    base: Annotated[Key, AfterValidator(_require_book_enemy)]
    grade: GradeKey
    hit_dice: HitDice | None = None
    hit_points: Annotated[Whole, Field(ge=1, le=10_000)] | None = None
    close_defence: Defence | None = None
    ranged_defence: Defence | None = None
    attack: Bonus | None = None
    attacks: Annotated[Whole, Field(ge=1, le=20)] | None = None
    initiative: Bonus | None = None
    speed: Annotated[Whole, Field(ge=0, le=1000)] | None = None
    shield: Shield | None = None
    notes: Notes = ()

    @classmethod
    def of(cls, enemy: Enemy) -> Self:
        """Return a variant that changes nothing about this enemy, to start editing from."""
        return parse(cls, {"name": enemy.name, "base": enemy.key, "grade": enemy.block.grade})

    def stat_block(self, content: Content) -> Block:
        """Return the book's block at this grade, with the GM's figures in place of its own."""
        block = ENEMIES[self.base].block.regraded(self.grade, content, self.hit_dice)
        figures = self.model_dump(
            exclude={"kind", "base", *Psionic.model_fields}, exclude_none=True
        )
        block = block.model_copy(update=figures | {"notes": (*block.notes, *self.notes)})
        return self.with_powers(block, content)
