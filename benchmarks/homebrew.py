"""The sheet and the shop of a campaign with 500 homebrew entries, against one with none."""

from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

from benchmarks.figures import Figure
from benchmarks.pages import time_requests
from campaign.crews.lock import locked
from campaign.homebrew.services import editions, entries
from tests.usual import Usual

ENTRIES = 500
KINDS = {
    "trait": "+2 Charm",
    "skill": "+1 Will",
    "power": "2d6 damage",
    "condition": "-1 Logic",
    "witch-mark": "+1 Stealth",
    "ranged-weapon": "",
    "close-weapon": "",
    "armour": "+1 Looks",
    "cybernetic": "+1 Strength",
    "hull": "",
}
"""Each has a tenth of the entries, with these effects."""


def measure(url: str, plain: Usual, inventive: Usual) -> Iterator[Figure]:
    """Fill the second campaign with homebrew, and yield how much longer its pages take."""
    gm = inventive.gm
    shapes = gm.rules.homebrew_kinds
    drafts = [
        entries.drafted(shapes[kind], {"name": f"Invention {number}", "effects": effects}, gm)
        for number, (kind, effects) in enumerate(islice(cycle(KINDS.items()), ENTRIES))
    ]
    with locked(gm.campaign):
        editions.put_in_force(drafts, by=gm)
    times = time_requests(url, plain, inventive)
    for name in ("character sheet", "shop"):
        ratio = median(times[name, inventive]) / median(times[name, plain])
        yield Figure(f"{name}, with {ENTRIES} homebrew entries", ratio, "×", 1.2)
