"""Where sectors lie in relation to each other."""

from collections.abc import Sequence

from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.crews.news import log
from campaign.galaxy.models import Sector
from rules.errors import Conflict


def put_beside(sector: Sector, others: Sequence[Sector]) -> None:
    """Give a sector the position just east of all the others, without saving it."""
    if others:
        last = max(others, key=lambda each: each.x + each.size)
        sector.x = last.x + last.size
        sector.y = last.y


def move(*, sector: Sector, by: Member, x: int | None = None, y: int | None = None) -> None:
    """Move a sector to a free position. A coordinate that is not given stays as it is."""
    by.require_gm()
    with locked(by.campaign, sector) as campaign:
        position = (sector.x if x is None else x, sector.y if y is None else y)
        if position == (sector.x, sector.y):
            return
        sector.x, sector.y = position
        for other in campaign.sectors.exclude(pk=sector.pk):
            if sector.overlaps(other):
                raise Conflict(f"That would overlap {other}. Choose a free position, or move that.")
        sector.save()
        log(campaign, f"{sector} has been moved on the star map.", by)


def spread_out(campaign: Campaign) -> None:
    """Move each imported sector that overlaps an earlier one. Older files have no positions."""
    placed: list[Sector] = []
    for sector in campaign.sectors.all():
        if any(map(sector.overlaps, placed)):
            put_beside(sector, placed)
            sector.save()
        placed.append(sector)
