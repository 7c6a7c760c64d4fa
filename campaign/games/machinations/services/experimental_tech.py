"""Experimental Tech. The crew's ranks are one pool, which anyone with a rank can share out."""

from collections import Counter
from collections.abc import Iterable

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Campaign, Member
from campaign.crews.news import log
from campaign.games.machinations.selectors.experimental_tech import (
    BoostSlot,
    boost_slots,
    most_boosts,
)
from campaign.games.machinations.selectors.sheets import sheet_of
from rules.errors import Conflict, Invalid
from rules.machinations.equipment.experimental_tech import SKILL, SOURCE


def retune(*, tuner: Character, add: str, remove: str, by: Member) -> Activity:
    """Put a boost on, take one off, or both. Each is a key of `boost_slots`."""
    with locked(by.campaign, tuner) as campaign:
        tuner.require_control(by)
        if not (by.is_gm or (tuner.is_active and sheet_of(tuner).rank(SKILL))):
            raise Conflict(f"That takes a rank in {SOURCE}.")
        health.require_free_to_act(tuner, by)
        if add == remove:
            raise Invalid("Choose a boost to put on, or another to take off.")
        found = boost_slots(campaign)
        said = []
        for key, change in ((remove, -1), (add, +1)):
            if not key:
                continue
            slot = found.get(key)
            if not slot or slot.boosts + change < 0:
                raise Conflict("That kit has changed. Choose again.")
            health.require_out_of_the_fight(slot.item, by)
            slot.item.wear = dict(Counter(slot.item.wear) + Counter({slot.key: change}))
            slot.item.save()
            said.append(f"{'Boosted' if change > 0 else 'Took a boost off'} {slot}.")
        if add:
            _require_within_limit(campaign, found.values())
        return log(campaign, " ".join(said), by)


def _require_within_limit(campaign: Campaign, slots: Iterable[BoostSlot]) -> None:
    """Refuse more boosts in use than the crew has ranks."""
    used = sum(each.boosts for each in slots)
    most = most_boosts(campaign)
    if used > most:
        raise Conflict(f"That makes {used} boosts, and the crew can keep up {most}. Take one off.")
