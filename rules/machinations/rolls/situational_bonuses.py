"""Bonuses that count only sometimes, offered as ticks on a roll from the sheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.fights.moves import Option, Several
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.effects import Adjust, AnyRollBonus
from rules.machinations.content.stats import Save, Stat
from rules.machinations.equipment.kit import CHARGE, Strike


class SituationalBonus(NamedTuple):
    """A bonus to a roll or to its damage that counts only `when` something is so."""

    source: str
    when: str
    bonus: int = 0
    damage: int = 0
    dice: int = 0
    """Further d6 of damage."""

    def __str__(self) -> str:
        gains = []
        if self.bonus:
            gains.append(f"{self.bonus:+} to hit" if self.damage else f"{self.bonus:+}")
        if self.damage:
            gains.append(f"{self.damage:+} damage")
        if self.dice:
            gains.append(f"+{self.dice}d6 damage")
        return f"{self.source}: {' and '.join(gains)} {self.when}".strip()


def ask_which_apply(edges: Sequence[SituationalBonus]) -> Several | None:
    """Return the question that offers these bonuses, or None if there are none.

    One that holds "unless" something is so starts ticked.
    """
    options = [Option(str(at), str(edge), edge) for at, edge in enumerate(edges)]
    usual = [each.key for each in options if each.value.when.startswith("unless")]
    return Several("edges", "Tick what applies", options, initial=usual) if options else None


def as_parts(edges: Sequence[SituationalBonus]) -> list[tuple[str, int]]:
    """Return the bonuses as the labelled parts of a total."""
    return [(edge.source, edge.bonus) for edge in edges]


def on_save(sheet: Sheet, save: Save) -> list[SituationalBonus]:
    """Return the bonuses that might apply to this save."""
    return [*_from_adjustments(sheet, save), *on_any_roll(sheet)]


def on_skill(sheet: Sheet, key: str) -> list[SituationalBonus]:
    """Return the bonuses that might apply to this skill."""
    granted = ((source, grant) for source, grant in sheet.sometimes_granted if grant.skill == key)
    return [
        *(SituationalBonus(source, g.when, g.ranks) for source, g in granted),
        *on_any_roll(sheet),
    ]


def on_attack(sheet: Sheet, strike: Strike) -> list[SituationalBonus]:
    """Return the bonuses that might apply to this attack, Ambush and heavy blows included."""
    if strike.ranged:
        edges = [*_from_adjustments(sheet, Stat.RANGED_ATTACK, Stat.RANGED_DAMAGE)]
    else:
        edges = [*_from_adjustments(sheet, Stat.CLOSE_ATTACK, Stat.CLOSE_DAMAGE)]
        if sheet.build.witch_mark == "charge" and strike.goods:
            edges.append(SituationalBonus(CHARGE, "if the weapon is metal", dice=1))
    if rank := sheet.rank("ambush"):
        edges.append(
            SituationalBonus("Ambush", "from the flank, from behind or by surprise", dice=rank)
        )
    heavy = "Deadly Shot" if strike.ranged else "Power Attack"
    rank = sheet.rank(heavy.lower().replace(" ", "-"))
    return [*edges, SituationalBonus(heavy, "", rank - 5, damage=5), *on_any_roll(sheet)]


def on_any_roll(sheet: Sheet) -> list[SituationalBonus]:
    """Return the bonuses that might apply to a roll of any kind."""
    return [
        SituationalBonus(source, knack.when, +1)
        for source, knack in dict.fromkeys(sheet.tally.of(AnyRollBonus))
    ]


def _from_adjustments(
    sheet: Sheet, roll: Save | Stat, damage: Stat | None = None
) -> Iterator[SituationalBonus]:
    """Return the sheet's bonuses to this roll and its damage, one for each source and occasion."""
    sums: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0])
    for source, effect in sheet.tally.of(Adjust):
        if effect.when and effect.target in (roll, damage):
            sums[source, effect.when][1 if effect.target is damage else 0] += effect.amount
    return (SituationalBonus(*occasion, *amounts) for occasion, amounts in sums.items())
