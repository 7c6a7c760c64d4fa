"""Numbering like enemies, so that no number tells the players of one they have not seen."""

import re
from collections.abc import Collection, Sequence
from itertools import count, groupby, islice

from rules.fights.state import Combatant


def free_names(name: str, wanted: int, taken: Collection[str]) -> list[str]:
    """Return the bare name for a lone newcomer, or else the lowest numbers that are not taken."""
    if wanted == 1 and name not in taken and f"{name} 1" not in taken:
        return [name]
    numbered = (f"{name} {number}" for number in count(1))
    return [*islice((each for each in numbered if each not in taken), wanted)]


def renumber(
    newcomers: Sequence[Combatant], known: Sequence[Combatant], hidden: Sequence[Combatant]
) -> None:
    """Name the newcomers as if the hidden did not exist. A hidden one gives up its name if need be.

    The players have already seen the `known`, which keep their names.
    """
    taken = {each.name for each in known}
    for (_, name), alike in groupby(newcomers, lambda each: (each.group, _stem(each))):
        group = [*alike]
        for each, new in zip(group, free_names(name, len(group), taken), strict=True):
            each.name = new
            taken.add(new)
    for each in [each for each in hidden if each.name in taken]:
        in_use = taken | {other.name for other in hidden}
        [each.name] = free_names(_stem(each), 1, in_use | {_stem(each)})


def _stem(who: Combatant) -> str:
    """Its name without the number that the tracker gave it."""
    called: str = who.stats.get("called", who.name)
    return called if re.fullmatch(rf"{re.escape(called)} \d+", who.name) else who.name
