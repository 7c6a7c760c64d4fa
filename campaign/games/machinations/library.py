"""What a campaign has of its own to bring into a fight. See `combat.muster`."""

from collections import defaultdict
from typing import Any

from campaign.characters.models import Status
from campaign.crews.models import Campaign
from campaign.games.machinations import bestiary
from campaign.games.machinations.models import Station


def of(campaign: Campaign) -> dict[str, Any]:
    stations: dict[int, dict[int | None, str]] = defaultdict(dict)
    for each in Station.objects.filter(item__campaign=campaign, character__status=Status.ACTIVE):
        stations[each.item_id][each.character_id] = each.role
    return {
        "blocks": bestiary.blocks(campaign),
        "traps": bestiary.traps(campaign),
        "designs": {f"own-{each.pk}": each.goods for each in campaign.designs.all()},
        "stations": stations,
    }
