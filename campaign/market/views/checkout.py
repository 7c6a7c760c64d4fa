"""What every page that sells something shares: one quote, and every way of paying."""

import json
import re
from typing import Any
from zlib import crc32

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.http import urlencode

from campaign.characters.models import Character
from campaign.core.forms import error_list, showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.core.prepared import prepared
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.ledger.services import Shortfall
from campaign.market import hooks
from campaign.market.forms.spending import PurchaseForm
from campaign.market.models import Item, Loan
from campaign.market.models.loans import tenth_of
from campaign.market.services import funds, grants, loans, standing_orders, trade, upgrades
from campaign.market.services.purses import purse_of
from campaign.market.services.shop import Shop, require_price
from campaign.players.request import Request
from rules.errors import Conflict, Invalid
from rules.goods import Quote
from rules.parsing import Json

WAYS = ("buy", "loan", "fund", "fund-loan", "order", "enter")
FILTERS = ("q", "shelf", "affordable")


def who_is_shopping(request: Request, me: Member) -> tuple[list[Character], Character | None]:
    """Return the characters that the visitor can shop for, and the one who is shopping now.

    That is the one in the query string, or else their own. None is the crew.
    """
    characters = _controlled_by(me)
    fallback = characters[0] if characters and not me.campaign.has_money else None  # Or the crew.
    if (wanted := request.GET.get("for")) is not None:
        return characters, next((each for each in characters if str(each.pk) == wanted), fallback)
    return characters, next((each for each in characters if each.player_id == me.pk), fallback)


@prepared
def _controlled_by(member: Member) -> QuerySet[Character]:
    return member.campaign.characters.active().controlled_by(member)


def shop_query(request: Request, buyer: Character | None) -> str:
    """Return the query string that carries the shopper and their search to a ware and back."""
    searched = {name: text for name in FILTERS if (text := request.GET.get(name, "")[:100])}
    return "?" + urlencode({"for": buyer.pk if buyer else ""} | searched)


def describe_purchase(item: Item) -> str:
    """Return what an item cost, what is left in the purse, and whether it is equipped."""
    money = item.campaign.money
    said = f"Bought {item} for {money(item.paid)}. "
    if item.receipt:
        said += f"That leaves {money(item.receipt.source_balance)}. "
    if item.fitted:
        said += item.summary
    elif item.equipped:
        said += "It is equipped."
    return said.strip()


class Checkout:
    """One request's order form. It quotes goods for the page, or pays as its button says."""

    def __init__(self, request: Request, me: Member, rebuilding: Item | None = None) -> None:
        self.request = request
        self.me = me
        self.rebuilding = rebuilding
        self.shop = Shop(me.campaign, me)
        self.owned = rebuilding.goods if rebuilding else None
        initial: Json = {}
        quantity = request.GET.get("quantity", "")
        if re.fullmatch("[1-9][0-9]{0,2}", quantity):
            initial["quantity"] = int(quantity)
        self.form = bind_form(request, PurchaseForm, me=me, initial=initial)
        if not self.form.is_valid():
            self.form.initial["buyer"] = who_is_shopping(request, me)[1]
        self.wanted = self.form.cleaned_data if self.form.is_valid() else self.form.initial
        self.buyer = rebuilding.holder if rebuilding else self.wanted["buyer"]
        self.context: dict[str, Any] = {
            "form": self.form,
            "market": SimpleLazyObject(lambda: self.shop.market),
            "rebuilding": rebuilding,
            "is_owned": me.is_gm and "owned" in request.GET,
            "problems": error_list(self.form) if request.htmx else [],
        }

    def quote(self, goods: Json) -> Quote | None:
        """Put the goods' price in the page's context and return their quote, or note why not."""
        quantity = self.wanted.get("quantity", 1)
        try:
            is_single = quantity == 1 and not (self.rebuilding or self.is_asked_to("enter"))
            quote = self.shop.quote(goods, self.buyer, is_single, self.owned)
            price = quote.price_of(quantity)
            if self.rebuilding:
                price = upgrades.upgrade_price(self.shop, self.rebuilding, goods)
        except Invalid as error:
            self.context["problems"] += [fault.message for fault in error.faults]
            return None
        except Conflict as error:
            self.context["problems"].append(str(error))
            return None
        purse = purse_of(self.me.campaign, None if self.wanted.get("crew_pays") else self.buyer)
        self.context |= {"quote": quote, "price": price, "purse": purse}
        self.context["quoted"] = self._checksum(quote)
        self.context["at_most"] = price.value if self.rebuilding else quote.price.value
        if self.buyer and not (quote.fitted or quote.due or self.rebuilding):
            try:
                self.buyer.sheet.take(self.shop.item(quote, self.buyer, 1).goods, quantity)
            except Invalid as why:
                self.context["problems"].append(str(why))
        self.context["left"] = purse.balance - price.value
        if quote.on_credit and not self.rebuilding and tenth_of(price.value):
            self._preview_loans(price.value)
        return quote

    def _preview_loans(self, price: int) -> None:
        """Put in the context the loan that the typed deposit opens, or that the GM is entering."""
        campaign = self.me.campaign
        deposit = self.wanted.get("deposit") or tenth_of(price)
        try:
            loans.require_deposit(deposit, price, campaign)
            self.context["new_loan"] = Loan(
                campaign=campaign, price=price, paid_before=deposit, due_at_start=tenth_of(price)
            )
            if self.wanted.get("remaining") or self.wanted.get("owed"):
                paper_loan = Loan(campaign=campaign, price=price, due_at_start=0)
                paper_loan.set_terms(**self.form.loan_terms)
                self.context["paper_loan"] = paper_loan
        except Invalid as why:
            if self.request.htmx:  # A page that is refused says it beside the field.
                self.context["problems"].append(str(why))

    def is_asked_to(self, *ways: str) -> bool:
        """Say whether the form was sent by the button for one of these ways of paying."""
        is_sent = self.form.is_valid() and not self.request.htmx
        return is_sent and self.request.POST.get("do", "buy") in ways

    def as_shown(self, goods: Json) -> Json:
        """Return the market's `terms` as the page saw them, and the price it showed as `at_most`.

        There is no such price if the goods were changed too late for the page to show theirs.
        """
        quote = self.shop.describe_on_offer(goods, self.owned)
        was_quoted = self.wanted["quoted"] == self._checksum(quote)
        at_most = self.wanted["at_most"] if was_quoted else None
        return {"terms": self.wanted["terms"], "at_most": at_most}

    def _checksum(self, quote: Quote) -> str:
        """Return a number that stands for the quoted goods and their buyer."""
        asked = [quote.goods, self.buyer and self.buyer.pk]
        return str(crc32(json.dumps(asked, sort_keys=True).encode()))

    def pay_or_quote(self, goods: Json) -> HttpResponse | None:
        """Pay for the goods as the pressed button says, and return the redirect.

        With no button, or on a refusal, it quotes the goods for the page and returns None.
        """
        if self.is_asked_to(*WAYS):
            with showing_refusals(self.form):
                way = self.request.POST.get("do", "buy")
                if way == "buy":
                    return self._buy(goods)
                with locked(self.me.campaign):
                    return self._pay_another_way(way, goods)
        self.quote(goods)
        return None

    def _buy(self, goods: Json) -> HttpResponse:
        """Buy the goods outright, at no more than the price shown, and return the redirect."""
        sent = {key: self.wanted[key] for key in ("quantity", "crew_pays")} | self.as_shown(goods)
        item = trade.buy(buyer=self.buyer, goods=goods, by=self.me, **sent)
        if hooks.deeds.covers(item):
            return success_redirect(
                self.request, describe_purchase(item), hooks.deeds.address_of(item)
            )
        shop = reverse("shop", args=[item.campaign_id]) + shop_query(self.request, self.buyer)
        return success_redirect(self.request, describe_purchase(item), f"{shop}#{item.listing}")

    def _pay_another_way(self, way: str, goods: Json) -> HttpResponse:
        """Place a standing order, start a collection, take a loan, or enter goods at no charge."""
        request = self.request
        campaign = self.me.campaign
        sent = self.wanted
        what: Json = {"goods": goods, "quantity": sent["quantity"], "by": self.me}
        shop = Shop(campaign, self.me)
        shown = self.as_shown(goods)
        shop.require_terms(shown["terms"])
        if way != "enter":
            today = shop.quote(goods, self.buyer, is_single=sent["quantity"] == 1)
            require_price(campaign, today.price.value, shown["at_most"])
        if way == "order":
            order = standing_orders.place_purchase(
                owner=self.buyer, crew_pays=sent["crew_pays"], **what
            )
            back = f"{reverse('orders', args=[campaign.pk])}?for={order.owner_id or ''}"
            return success_redirect(request, f"On the list: {order}.", back)
        if way.startswith("fund"):
            what |= {"on_loan": way == "fund-loan", "deposit": sent["deposit"]}
            logged = funds.start(buyer=self.buyer, **what)
            return success_redirect(request, logged, "loans", campaign.pk)
        if way == "enter":
            quote = self.quote(goods)
            what["value"] = quote.price.value if quote else None
            item = grants.grant_item(to=self.buyer, reason="added at no charge", **what)
            if sent["remaining"] or sent["owed"]:
                loans.enter_paper_loan(item=item, by=self.me, **self.form.loan_terms)
            said = f"{item} is added, at no charge."
            return success_redirect(request, said, hooks.deeds.address_of(item))
        what |= {"buyer": self.buyer, "crew_pays": sent["crew_pays"]}
        try:
            item = loans.buy_on_loan(deposit=sent["deposit"], **what)
        except Shortfall as why:
            way_out = "To pay from everyone's purses, press “Chip in for the deposit”."
            raise Shortfall(f"{why} {way_out}") from None
        said = f"{item} is yours, while you keep up the payments."
        return success_redirect(request, said, hooks.deeds.address_of(item))
