"""The designs that a campaign saves for itself."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import log
from campaign.games.machinations.models import Design
from campaign.market.services.shop import Shop
from rules.errors import Conflict, Fault, Invalid
from rules.parsing import Json

MOST_DESIGNS = 200


def save(*, goods: Json, by: Member) -> str:
    """Save a named design. It replaces one of the same name, if that is the member's to replace.

    Return what to say of it. Only a GM can use a part that is not on offer, which is not logged.
    """
    with locked(by.campaign) as campaign:
        shop = Shop(campaign)
        quote = shop.describe(goods) if by.is_gm else shop.describe_on_offer(goods)
        goods = quote.goods
        if not (name := goods.get("name")):
            raise Invalid(Fault("name", "To save a design, name it."))
        if twin := campaign.designs.filter(name=name).first():
            if twin.by_id != by.pk and not by.is_gm:
                raise Invalid(Fault("name", f"{twin.by} already has a design called {name}."))
            if twin.goods["kind"] != goods["kind"]:
                raise Invalid(Fault("name", f"Another kind of design is called {name}."))
            twin.delete()
        if campaign.designs.count() >= MOST_DESIGNS:
            raise Conflict(f"A campaign can save at most {MOST_DESIGNS} designs.")
        campaign.designs.create(name=name, goods=goods, by=by)
        said = f"A design was {'replaced' if twin else 'saved'}: {name}."
        if not quote.unlisted:
            log(campaign, said, by)
        return said


def forget(*, design: Design, by: Member) -> None:
    """Delete a saved design. Only a GM can delete someone else's."""
    if design.by_id != by.pk:
        by.require_gm()
    with locked(by.campaign, design):
        design.delete()
