"""What a game plugs into homebrew."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from campaign.crews.models import Campaign
from rules.homebrew.games import ChangeableGame


class Impact(NamedTuple):
    """What a change to homebrew would do to one sheet, item or design."""

    name: str
    url: str
    changes: Sequence[tuple[str, str, str]]
    """Each line that would differ: its name, its value now, and its value then."""
    new_faults: Sequence[str] = ()
    """The rules that it would break from then on, which are let stand."""


IMPACTS: list[Callable[[Campaign, ChangeableGame], Iterable[Impact]]] = []
"""Each yields what would change if the campaign had these other rules, besides sheets and items.

It raises `Conflict`, naming the thing, for one that could not exist under them.
"""
