"""A GM's own classes, each with a level table that can be pasted from a spreadsheet."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from pydantic import Field

from rules import money
from rules.errors import Fault, Invalid
from rules.game import Situation
from rules.homebrew.definitions import Definition, PlainLineEnds, lines_of_text, number
from rules.homebrew.pasted_tables import rows_under_headings
from rules.machinations.catalogues import Content
from rules.machinations.content.classes import CLASSES, MAX_LEVEL, CharacterClass, Level
from rules.machinations.content.skills import Category
from rules.machinations.content.stats import Ability, Save
from rules.machinations.content.tally import DICE
from rules.parsing import AnyCase, Json, Whole

COLUMNS = {
    "level": ("level", "lvl", "lv"),
    "xp": ("xp", "experience", "experience points"),
    "hit_points": ("hit points", "hp", "hit dice", "hit die", "hd"),
    "attack": ("attack", "attack bonus", "ab", "to hit"),
    "skill_points": ("skill points", "skills", "sp"),
    "power_points": ("power points", "powers", "pp"),
}
HEADINGS = ("Level", "XP", "HP", "Attack", "Skills", "Powers")
HIT_DICE = (*DICE, 20)
LARGEST_GAIN = 99
MOST_XP = 1_000_000_000


def write_levels(levels: Iterable[Level]) -> str:
    """Return a level table as text that `read_levels` takes."""
    rows: list[Sequence[object]] = [HEADINGS]
    for each in levels:
        gains = (each.skill_points, each.power_points)
        rows.append((each.number, f"{each.xp:,}", each.health, f"{each.attack:+}", *gains))
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = (map(str.ljust, map(str, row), widths) for row in rows)
    return "\n".join(" | ".join(cells).rstrip() for cells in lines)


def read_levels(text: str) -> list[Level]:
    """Return the rows of a pasted level table, or raise `Invalid` with the line at fault."""
    levels: list[Level] = []
    try:
        rows = rows_under_headings(text, COLUMNS, needed=("xp", "hit_points"))
        if not 2 <= len(rows) <= MAX_LEVEL:
            raise ValueError(f"A level table has 2 to {MAX_LEVEL} levels.")
        for line, cells in rows:
            try:
                levels.append(_read_level(cells, levels))
            except ValueError as error:
                raise ValueError(f"Line {line}: {error}") from None
    except ValueError as error:
        raise Invalid(Fault("levels", str(error))) from None
    return levels


def _read_level(cells: dict[str, str], earlier: Sequence[Level]) -> Level:
    """Return the level that comes after the earlier ones, or raise `ValueError`."""
    due = len(earlier) + 1
    if re.sub(r"(?i)(st|nd|rd|th|\.|\.0)$", "", cells.get("level", str(due))) != str(due):
        raise ValueError(f"level {due} should come next.")
    xp = _whole(cells, "xp", MOST_XP)
    if earlier and xp <= earlier[-1].xp:
        raise ValueError("its XP must be more than that of the level before.")
    if xp and not earlier:
        raise ValueError("level 1 starts at 0 XP.")
    die = re.fullmatch(r"\+?1?d(\d{1,2})", cells["hit_points"].lower())
    if die and int(die[1]) not in HIT_DICE:
        raise ValueError(f"the die is one of {', '.join(f'd{sides}' for sides in HIT_DICE)}.")
    if die and earlier and not earlier[-1].hit_die:
        raise ValueError("once hit points are a fixed gain, no later level rolls for them.")
    return Level(
        number=due,
        xp=xp,
        hit_die=int(die[1]) if die else 0,
        hit_points=0 if die else _whole(cells, "hit_points"),
        attack=_whole(cells, "attack"),
        skill_points=_whole(cells, "skill_points"),
        power_points=_whole(cells, "power_points"),
    )


def _whole(cells: dict[str, str], column: str, most: int = LARGEST_GAIN) -> int:
    """Return a cell's whole number. An empty cell or a dash is 0."""
    cell = cells.get(column, "")
    typed = cell.removeprefix("+")
    try:
        value = money.POINTS.parse(typed) if typed.strip("-–—") else 0
    except ValueError:
        value = -1
    if not 0 <= value <= most:
        heading = COLUMNS[column][0]
        raise ValueError(f"“{cell[:20]}” under {heading} is no whole number from 0 to {most:,}.")
    return value


class OwnClass(Definition):
    kind = "class"
    label = "Class"
    catalogues = ("classes",)

    levels: Annotated[
        str,
        lines_of_text(8_000),
        PlainLineEnds,
        Field(
            title="Level table",
            description="Edit it, or paste one from a spreadsheet. XP and Attack are totals. HP, "
            "skill points and Power Points are gains. Later levels go on as the last one did. "
            "A class with Power Points at level 1 is psychic, and has a witch-mark.",
        ),
    ] = write_levels(CLASSES["expert"].levels)
    categories: Annotated[
        list[Annotated[Category, AnyCase]],
        Field(title="Skills that it can buy", min_length=1, max_length=len(Category)),
    ] = [Category.EVERYMAN, Category.GENERAL]
    saves: Annotated[
        list[Annotated[Save, AnyCase]],
        Field(title="Saves, of which it raises one", min_length=1, max_length=len(Save)),
    ] = list(Save)
    save_bonus: Annotated[Whole, number("What it adds to that save", 0, 10)] = 1

    def entry(self, key: str, content: Content) -> CharacterClass:
        saves = [each for each in Save if each in self.saves]
        favoured = [*(each.ability for each in saves[:3]), Ability.CONSTITUTION, Ability.DEXTERITY]
        return CharacterClass(
            key,
            self.name,
            self.summary,
            categories=[each for each in Category if each in self.categories],
            saves=saves,
            save_bonus=self.save_bonus,
            levels=read_levels(self.levels),
            best_abilities=list(dict.fromkeys(favoured)),
        )

    @classmethod
    def copy_of(cls, entry: CharacterClass, content: Content) -> Json:
        return super().copy_of(entry, content) | {
            "levels": write_levels(entry.levels),
            "categories": list(entry.categories),
            "saves": list(entry.saves),
            "save_bonus": entry.save_bonus,
        }

    def tidied(self, content: Content) -> Self:
        return self.model_copy(update={"levels": write_levels(read_levels(self.levels))})

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        if build["class"] == key:
            return build, situation
        dice = [each.hit_die for each in read_levels(self.levels)[: situation.level]]
        rolls = [1 + sides // 2 for sides in dice if sides]
        return build | {"class": key, "class_save": self.saves[0], "hit_rolls": rolls}, situation
