"""Names for lists, which tell apart two sectors or two worlds that are called the same."""

from collections import Counter

from campaign.crews.models import Campaign
from campaign.galaxy.models import WorldQuerySet
from rules.machinations.worlds.sectors import Square
from rules.parsing import folded


def sector_labels(campaign: Campaign) -> dict[int, str]:
    """Return the label of each of a campaign's sectors, by its id."""
    return told_apart(dict(campaign.sectors.values_list("pk", "name")))


def told_apart(sectors: dict[int, str]) -> dict[int, str]:
    """Return sectors' names by id, with a number after any that an earlier one has too."""
    names = {folded(name) for name in sectors.values()}
    labels: dict[int, str] = {}
    for pk, name in sectors.items():
        taken = {folded(label) for label in labels.values()}
        label = name
        number = 1
        while folded(label) in taken or (number > 1 and folded(label) in names):
            number += 1
            label = f"{name} {number}"
        labels[pk] = label
    return labels


def world_labels(campaign: Campaign, worlds: WorldQuerySet) -> dict[int, str]:
    """Return each world's name by its id, with its sector and square if another shares the name.

    Pass only the worlds that the reader may see, so that a label gives no hidden one away.
    """
    rows = worlds.values_list("pk", "name", "sector", "column", "row")
    uses = Counter(folded(name) for _, name, *_ in rows)
    sectors = sector_labels(campaign) if len(uses) < len(rows) else {}
    labels = {}
    for pk, name, sector, column, row in rows:
        is_shared = uses[folded(name)] > 1
        labels[pk] = f"{name} ({sectors[sector]}, {Square(column, row)})" if is_shared else name
    return labels
