"""The pawnshop (M39)."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaign.characters.services.health import require_free_to_act
from campaign.core.prepared import prepared
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Campaign, Member
from campaign.crews.news import log
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market import hooks
from campaign.market.models import Item
from campaign.market.services import inventory
from campaign.market.services.purses import purse_of, spend
from campaign.market.services.trade import require_saleable
from rules.errors import Conflict


def pawn(*, item: Item, by: Member, quantity: int | None = None) -> Activity:
    """Pawn an item for half its value. It is lost unless redeemed before shore leave closes."""
    with locked(by.campaign, item) as campaign:
        campaign.require_shore_leave()
        require_saleable(item, by)
        hooks.deeds.require_empty(item)
        item = inventory.split(item, quantity)
        item.pawned_for = item.value * item.quantity // 2
        item.equipped = False
        item.aboard = None
        if not item.pawned_for:
            raise Conflict(f"Nobody will lend anything on {item}.")
        item.save()
        purse = purse_of(campaign, item.holder)
        ledger.post(purse, item.pawned_for, kind=Kind.SALE, reason=f"Pawned {item}", by=by)
        return log(campaign, f"{item} was pawned for {campaign.money(item.pawned_for)}.", by)


def redeem(*, item: Item, by: Member) -> Activity:
    """Buy an item back from the pawnshop, for what was lent on it."""
    with locked(by.campaign, item) as campaign:
        item.require_control(by)
        require_free_to_act(item.holder, by)
        if not (owed := item.pawned_for):
            raise Conflict(f"{item} is not in pawn.")
        spend(item.holder, owed, Kind.DUES, f"Redeemed {item}", by)
        item.pawned_for = 0
        item.save()
        return log(campaign, f"{item} was redeemed for {campaign.money(owed)}.", by)


def lapse(campaign: Campaign) -> Iterator[Item]:
    """Yield each item that is still in pawn, and then delete it. Call inside locked()."""
    for item in _in_pawn(campaign):
        for listener in hooks.BEFORE_LAPSING:
            listener(item)
        yield item
        item.delete()


@prepared
def _in_pawn(campaign: Campaign) -> QuerySet[Item]:
    return campaign.items.exclude(pawned_for=0)
