"""What the Buy, Undo and Equip buttons on a ware's card do."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import urlencode

from campaign.characters.models import Character
from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import ErrorRedirect, success_redirect
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.market.forms.spending import CardForm
from campaign.market.models import Item
from campaign.market.services import inventory, trade
from campaign.market.services.shop import Shop
from campaign.market.services.shopper import Shopper
from campaign.market.views.checkout import describe_purchase, shop_query
from campaign.players.request import Request
from rules.errors import Conflict, Invalid
from rules.parsing import Json


def press(request: Request, me: Member) -> HttpResponse:
    """Do what the pressed button says, and redirect to its card: alone for htmx, or in its page."""
    key, _, price = request.POST.get("buy", "").partition("@")
    key = (key or request.POST.get("card", ""))[:200]
    page = reverse("shop", args=[me.campaign_id])
    asked = {"for": request.POST.get("buyer", "")[:20], "card": key}
    if "buy" in request.POST:
        asked["buying"] = ""
    to_card = f"{page}?{urlencode(asked)}" if request.htmx else ""
    try:
        sent = cleaned_or_refuse(CardForm(me, data=request.POST.dict() | {"at_most": price}))
        said = _act(key, sent, me)
    except (Conflict, Invalid) as why:
        return ErrorRedirect(request, str(why), to_card)
    if to_card:
        return success_redirect(request, said, f"{to_card}&undone" if sent["undo"] else to_card)
    return success_redirect(request, said, f"{page}{shop_query(request, sent['buyer'])}#{key}")


def _act(key: str, sent: Json, by: Member) -> str:
    """Undo a purchase, equip it, or buy one at no more than the price shown. Return what to say."""
    buyer = sent["buyer"]
    if sent["undo"]:
        with locked(by.campaign):
            item = _bought(sent["undo"], buyer, by)
            if not item.is_fresh_purchase:
                why = item.why_not_returnable(by)
                raise Conflict(why or "It is too late to undo that. Return it from its own page.")
            return trade.return_purchase(item=item, by=by).text
    if sent["equip"]:
        item = _bought(sent["equip"], buyer, by)
        inventory.equip(item=item, on=True, by=by)
        return f"{item.name} is equipped."
    shopper = Shopper(Shop(by.campaign), buyer)
    # A ware from a hidden shelf is still found, so that the shop can say why it is refused.
    if not (listing := shopper.shop.listing(key) or shopper.listing(key)):
        raise Conflict("That is not on the shelves any more.")
    if shopper.shop.describe(listing.goods).final:
        raise Conflict(f"Buying {listing.entry.name} cannot be undone. Open it to buy it.")
    shown = {"terms": sent["terms"], "at_most": sent["at_most"]}
    return describe_purchase(trade.buy(buyer=buyer, goods=listing.goods, by=by, **shown))


def _bought(pk: int, buyer: Character | None, by: Member) -> Item:
    """Return the item that a card showed, or refuse if the buyer no longer has it."""
    if not (item := by.campaign.items.filter(pk=pk, holder=buyer).first()):
        raise Conflict("That has already been returned, sold, used or given away.")
    return item
