"""Finding a fight by the labels on its map."""

from collections.abc import Iterator

from django.db.models import F

from campaign.combat.search import FIGHTS
from campaign.core.search_registry import Findable, add_source, searchable
from campaign.crews.models import Member
from rules.maps.battle_map import BattleMap


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(FIGHTS, _labels)


def _labels(me: Member) -> Iterator[Findable]:
    """Yield each label that the member may see. For a player, none is under the fog."""
    fights = me.campaign.fights.seen_by(me).filter(state__map__has_key="labels")
    for fight in fights.annotate(drawn=F("state__map")).defer("state"):
        drawn = BattleMap.model_validate(fight.drawn)
        for label in drawn.labels:
            if me.is_gm or not drawn.is_in_fog(label.at):
                yield Findable(
                    searchable(label.text), f"On the map of {fight}", fight.get_absolute_url
                )
