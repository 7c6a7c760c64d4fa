"""What a campaign has of its own to bring into a fight."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from campaign.crews.models import Campaign
from campaign.games.machinations.selectors.bestiary import custom_stat_blocks, custom_traps
from campaign.games.machinations.selectors.content import content_in
from campaign.starships.models import Cargo, Station
from rules.machinations.combat.cargo_spills import Lot
from rules.machinations.combat.followers import HiredRetainer


class Library(Mapping[str, Any]):
    """The campaign's enemies, traps, designs, stations, cargo and retainers.

    Each part is read when it is first asked for.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.read: dict[str, Any] = {}

    def __getitem__(self, part: str) -> Any:
        if part not in self.read:
            self.read[part] = PARTS[part](self.campaign)
        return self.read[part]

    def __iter__(self) -> Iterator[str]:
        return iter(PARTS)

    def __len__(self) -> int:
        return len(PARTS)


def _cargo(campaign: Campaign) -> dict[int | None, list[Lot]]:
    """Return the lots aboard each craft."""
    cargo: dict[int | None, list[Lot]] = defaultdict(list)
    for lot in Cargo.objects.filter(ship__campaign=campaign):
        cargo[lot.ship_id].append(Lot(lot.pk, lot.name, lot.kilograms))
    return cargo


def _stations(campaign: Campaign) -> dict[int | None, dict[int | None, str]]:
    """Return each character's role, by craft."""
    stations: dict[int | None, dict[int | None, str]] = defaultdict(dict)
    for each in Station.objects.manned().filter(ship__campaign=campaign, retainer=None):
        stations[each.ship_id][each.character_id] = each.role
    return stations


def _retainers(campaign: Campaign) -> dict[int, HiredRetainer]:
    """Return the retainers by id, each with its role on any craft."""
    hired = campaign.retainers.select_related("hired_by").in_bulk()
    posts: dict[int | None, dict[int, str]] = defaultdict(dict)
    for post in Station.objects.filter(ship__campaign=campaign, retainer__in=hired):
        assert post.ship_id
        posts[post.retainer_id][post.ship_id] = post.role
    return {
        pk: HiredRetainer(
            each.key,
            each.name,
            getattr(each.employer, "pk", None),
            posts[pk],
            each.face_seed,
            each.spent,
        )
        for pk, each in hired.items()
    }


PARTS: dict[str, Callable[[Campaign], Any]] = {
    "cargo": _cargo,
    "blocks": custom_stat_blocks,
    "traps": custom_traps,
    "designs": lambda campaign: {f"own-{each.pk}": each.goods for each in campaign.designs.all()},
    "gms_content": lambda campaign: content_in(campaign.rules_listing(secrets=True)),
    "stations": _stations,
    "colours": lambda campaign: {each.pk: (each.paint, each.trim) for each in campaign.ships.all()},
    "retainers": _retainers,
}
