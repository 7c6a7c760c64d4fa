"""What a campaign has of its own to bring into a fight."""

from collections import defaultdict
from typing import Any

from campaign.crews.models import Campaign
from campaign.games.machinations.selectors.bestiary import custom_stat_blocks, custom_traps
from campaign.games.machinations.selectors.content import content_in
from campaign.starships.models import Cargo, Station
from rules.machinations.combat.cargo_spills import Lot
from rules.machinations.combat.followers import HiredRetainer


def read_library(campaign: Campaign) -> dict[str, Any]:
    """Return the campaign's enemies, traps, designs, stations, cargo and retainers."""
    stations: dict[int, dict[int | None, str]] = defaultdict(dict)
    posts: dict[int, dict[int, str]] = defaultdict(dict)
    for each in Station.objects.manned().filter(ship__campaign=campaign):
        assert each.ship_id
        if each.retainer_id:
            posts[each.retainer_id][each.ship_id] = each.role
        else:
            stations[each.ship_id][each.character_id] = each.role
    cargo: dict[int | None, list[Lot]] = defaultdict(list)
    for lot in Cargo.objects.filter(ship__campaign=campaign):
        cargo[lot.ship_id].append(Lot(lot.pk, lot.name, lot.kilograms))
    return {
        "cargo": cargo,
        "blocks": custom_stat_blocks(campaign),
        "traps": custom_traps(campaign),
        "designs": {f"own-{each.pk}": each.goods for each in campaign.designs.all()},
        "gms_content": content_in(campaign.rules_listing(secrets=True)),
        "stations": stations,
        "colours": {each.pk: (each.paint, each.trim) for each in campaign.ships.all()},
        "retainers": {
            each.pk: HiredRetainer(
                each.key,
                each.name,
                getattr(each.employer, "pk", None),
                posts[each.pk],
                each.face_seed,
                each.spent,
            )
            for each in campaign.retainers.select_related("hired_by")
        },
    }
