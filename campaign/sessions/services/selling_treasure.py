"""Turning treasure into loot (M39)."""

from django.forms import model_to_dict

from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log
from campaign.market.models import Item
from campaign.market.services import inventory
from campaign.sessions.models import State
from campaign.sessions.services import reports
from rules import money
from rules.errors import Conflict

KEPT = ("name", "goods", "quantity", "value", "era", "listing", "summary", "modifiers", "treasure")
"""Enough to bring the treasure back, if its loot is struck."""


def fence(*, item: Item, amount: int, by: Member) -> Activity:
    """Sell a stack of treasure, as loot of the session that is in play or on shore leave."""
    by.require_gm()
    with locked(by.campaign, item) as campaign:
        if not item.treasure:
            raise Conflict(f"{item} is not treasure.")
        session = campaign.sessions.filter(state__in=[State.OPEN, State.SHORE_LEAVE]).first()
        if not session:
            raise Conflict("Treasure is fenced during a session or its shore leave. It will keep.")
        loot = {"kind": "loot", "amount": money.decimal(amount), "name": str(item)[:80]}
        award = reports.add_award(session=session, award=loot, by=by)
        award.fenced = model_to_dict(item, KEPT)
        award.save()
        fenced = inventory.take(item, None)
        return log(
            campaign, f"{fenced} was fenced for {campaign.money(amount)}, as loot of {session}.", by
        )
