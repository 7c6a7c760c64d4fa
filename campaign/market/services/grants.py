"""The GM giving money, XP and items out of nowhere, always with a reason."""

from campaign.characters.models import Character
from campaign.characters.services.levels import level_up
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import log, notify
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market.models import LOCKER, Item
from campaign.market.services import inventory
from campaign.market.services.purses import purse_of
from campaign.market.services.shop import Shop
from rules.errors import Fault, Invalid
from rules.parsing import Json


def grant(*, to: Character | None, reason: str, by: Member, money: int = 0, xp: int = 0) -> None:
    """Give money and XP, or take them if negative. Levels are not gained in mid-session."""
    by.require_gm()
    if not (money or xp):
        raise Invalid("Enter an amount to give or take.")
    if money:
        by.campaign.require_money()
    if xp and not to:
        raise Invalid(
            Fault("xp", f"Choose a character: {by.campaign.xp.unit} cannot go to the crew.")
        )
    with locked(by.campaign, to) as campaign:
        changes = [(purse_of(campaign, to), money)]
        if to:
            to.require_active()
            changes.append((to.xp, xp))
        for account, change in changes:
            if change:
                ledger.post(account, change, kind=Kind.GRANT, reason=reason, by=by)
                verb = "was granted" if change > 0 else "lost"
                what = f"{account} {verb} {account.show(abs(change))}: {reason}"
                log(campaign, what, by)
                if to:
                    notify(to.player_id, what, account.get_absolute_url())
        if to and xp > 0:
            level_up(to)


def grant_item(
    *,
    to: Character | None,
    reason: str,
    by: Member,
    goods: Json | None = None,
    name: str = "",
    value: int | None = None,
    quantity: int = 1,
    treasure: bool = False,
    quietly: bool = False,
) -> Item:
    """Give something from the catalogue, worth its price by default, or anything with a name."""
    by.require_gm()
    with locked(by.campaign, to) as campaign:
        item = Item(campaign=campaign, holder=to, quantity=quantity, era=campaign.era)
        if goods:
            shop = Shop(campaign)
            item = shop.item(shop.describe(goods), to, quantity)
        item.name = name or item.name
        item.treasure = treasure
        item.value = (item.value or 0) if value is None else value
        if treasure:
            campaign.require_shore_leave()
        if treasure and item.fitted:
            raise Invalid(Fault("treasure", "An implant cannot be treasure."))
        if not item.name:
            raise Invalid(Fault("name", "Name the item, or choose one from the catalogue."))
        inventory.stow(item)
        what = f"{item} went to {to or LOCKER}: {reason}"
        log(campaign, what, by)
        if to and not quietly:
            notify(to.player_id, what, to.get_absolute_url())
        return item
