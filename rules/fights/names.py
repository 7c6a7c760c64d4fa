"""Numbering like enemies, so that no number tells the players of one they have not seen."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import count, groupby, islice

from rules.fights.state import Combatant

UNSEEN = "unseen"
"""It marks one whom the players have yet to see, and whose number can therefore still change."""


def free_names(name: str, wanted: int, taken: Collection[str]) -> list[str]:
    """Return the bare name for a lone newcomer, or else the lowest numbers that are not taken."""
    if wanted == 1 and name not in taken and f"{name} 1" not in taken:
        return [name]
    numbered = (f"{name} {number}" for number in count(1))
    return [*islice((each for each in numbered if each not in taken), wanted)]


def number_newcomers(
    everyone: Sequence[Combatant], is_hidden: Callable[[Combatant], bool]
) -> list[tuple[str, Combatant]]:
    """Number those who have just come into sight. Return each old name that changed, and whose."""
    known = [each for each in everyone if not each.marked(UNSEEN)]
    unseen = [(each.name, each) for each in everyone if each.marked(UNSEEN)]
    newcomers = [each for _, each in unseen if not is_hidden(each)]
    _renumber(newcomers, known, [each for _, each in unseen if is_hidden(each)])
    for each in newcomers:
        del each.marks[UNSEEN]
    return [(old, each) for old, each in unseen if each.name != old]


def _renumber(
    newcomers: Sequence[Combatant], known: Sequence[Combatant], hidden: Sequence[Combatant]
) -> None:
    """Name the newcomers as if the hidden did not exist. A hidden one gives up its name if need be.

    The players have already seen the `known`, which keep their names.
    """
    taken = {each.name for each in known}
    for (_, name), alike in groupby(newcomers, lambda each: (each.group, unnumbered_name(each))):
        group = [*alike]
        for each, new in zip(group, free_names(name, len(group), taken), strict=True):
            each.name = new
            taken.add(new)
    for each in [each for each in hidden if each.name in taken]:
        in_use = taken | {other.name for other in hidden}
        [each.name] = free_names(unnumbered_name(each), 1, in_use | {unnumbered_name(each)})


def is_renamed(who: Combatant) -> bool:
    """Say whether the GM has given an enemy another name since it joined, as for a disguise."""
    return bool(unnumbered_name(who) != who.stats.get("called", who.name))


def unnumbered_name(who: Combatant) -> str:
    """Return its name without the number that the tracker gave it."""
    called: str = who.stats.get("called", who.name)
    return called if re.fullmatch(rf"{re.escape(called)} \d+", who.name) else who.name
