from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.characters.models import Character
from campaign.core.api import Body, created_response, json_body, request_examples
from campaign.crews.access import CampaignEndpoint, CampaignList, MemberEndpoint
from campaign.crews.models import Campaign
from campaign.ledger.api import TransferSerializer
from campaign.market.models import Item, Loan
from campaign.market.models.loans import with_progress
from campaign.market.serializers import (
    AcceptedBasket,
    Enquiry,
    Equipping,
    Gift,
    Grant,
    Handing,
    ItemGrant,
    ItemSerializer,
    LoanSerializer,
    Order,
    Outcome,
    Payment,
    Price,
    ProposedBasket,
    Some,
    Spent,
    Terms,
    Using,
    Ware,
)
from campaign.market.services import (
    baskets,
    grants,
    homebrew,
    inventory,
    loans,
    purses,
    running_the_shop,
    trade,
    upgrades,
)
from campaign.market.services.proposals import Proposal
from campaign.market.services.shop import Shop
from campaign.market.services.shopper import Shopper
from rules.parsing import Json


def read_order(view: MemberEndpoint[Any], shape: type[Order] = Order) -> Json:
    """Return the request's validated fields and, under `goods`, all the others that it sent."""
    sent = view.read(shape)
    del sent["kind"], sent["base"]
    goods = {key: value for key, value in json_body(view.request).items() if key not in sent}
    return sent | {"goods": goods}


def purchase(view: MemberEndpoint[Any], buyer: Character | None) -> Response:
    """Buy what the request describes, on a loan if it has a deposit, and answer with the item."""
    sent = read_order(view)
    by = view.me
    if (deposit := sent.pop("deposit")) is None:
        item = trade.buy(buyer=buyer, by=by, **sent)
    else:
        item = loans.buy_on_loan(buyer=buyer, deposit=deposit, by=by, **sent)
    return created_response(view.show(ItemSerializer, item))


class Quotes(CampaignEndpoint):
    @extend_schema(request=Enquiry, responses=Price)
    def post(self, request: Request, id: int) -> Response:
        """What the goods would cost. Nothing is stored."""
        sent = read_order(self, Enquiry)
        shop = Shop(self.subject, self.me)
        quote = shop.quote(sent["goods"], sent["character"], sent["quantity"] == 1)
        price = quote.price_of(sent["quantity"])
        return Response(
            self.show(Price, {"name": quote.name, "price": price.value, "parts": price.parts})
        )


class Wares(CampaignList):
    """What is on the shelves today, with the goods to send for each."""

    serializer_class = Ware
    gm_writes = True

    def get_queryset(self) -> Any:
        shop = Shop(self.subject)
        return list(filter(None, map(shop.on_sale, shop.catalogue.values())))

    @extend_schema(
        request=OpenApiTypes.OBJECT,
        responses={201: Ware},
        examples=request_examples(ware={"name": "Lucky Socks", "price": "40", "shelf": "Clothes"}),
    )
    def post(self, request: Request, id: int) -> Response:
        """Put a homebrew ware in the shop, or change the fields sent in the one of that name."""
        ware = homebrew.read_json(
            self.subject.rules, json_body(request), self.subject.homebrew.all()
        )
        running_the_shop.save_homebrew(wares=[ware], by=self.me)
        return created_response(self.show(Ware, Shop(self.subject).catalogue[ware.listing]))


class MarketTerms(CampaignEndpoint):
    serializer_class = Terms
    gm_writes = True

    def get(self, request: Request, id: int) -> Response:
        """Whether the shop is open, its prices in percent of the list, and its hidden shelves."""
        return Response(self.show(Terms, Shop(self.subject).market))

    def put(self, request: Request, id: int) -> Response:
        """Open or close the shop, and set its terms."""
        running_the_shop.set_terms(by=self.me, **self.read(Terms))
        return self.get(request, id)


class Purchases(MemberEndpoint[Character]):
    model = Character

    @extend_schema(request=Order, responses={201: ItemSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Buy for the character, from its purse or, with `crew_pays`, from the crew's."""
        self.subject.require_control(self.me)
        return purchase(self, self.subject)


class CrewPurchases(CampaignEndpoint):
    @extend_schema(request=Order, responses={201: ItemSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Buy for the crew locker, from the crew purse."""
        return purchase(self, None)


class Basket(MemberEndpoint[Any]):
    model: type[Any] = Character

    def buyer(self) -> Character | None:
        """Return the character whose purse it is, or None for the crew's."""
        buyer = self.subject if isinstance(self.subject, Character) else None
        if buyer:
            buyer.campaign = self.me.campaign
        else:
            self.me.campaign.require_money()
        purses.require_payer(buyer, self.me)
        return buyer

    @extend_schema(responses=ProposedBasket)
    def get(self, request: Request, id: int) -> Response:
        """Propose how to spend the purse: what is due, reloads, upgrades, and then the rest."""
        proposal = Proposal(Shopper(Shop(self.me.campaign), self.buyer()), self.me)
        totals = proposal.totals({each.key: each.price * each.quantity for each in proposal.lines})
        found = {"balance": proposal.balance, "lines": proposal.lines, **totals._asdict()}
        return Response(self.show(ProposedBasket, found))

    @extend_schema(request=AcceptedBasket, responses={201: Spent})
    def post(self, request: Request, id: int) -> Response:
        """Pay for every line of a basket in order, at no more than its price, or else for none."""
        buyer = self.buyer()
        sent = self.read(AcceptedBasket)
        lines = [baskets.Wanted(**each) for each in sent["lines"]]
        total = baskets.accept(buyer=buyer, lines=lines, balance=sent["balance"], by=self.me)
        return created_response(self.show(Spent, {"total": total}))


@extend_schema_view(
    get=extend_schema(description="Propose how to spend the crew purse on what the crew owes."),
    post=extend_schema(description="Pay for all of a basket from the crew purse, or for none."),
)
class CrewBasket(Basket):
    model = Campaign


class Items(CampaignList):
    """Everything that the crew has. An item with no holder is in the locker."""

    serializer_class = ItemSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Item]:
        return self.subject.items.all()

    @extend_schema(request=ItemGrant, responses={201: ItemSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Grant an item."""
        item = grants.grant_item(by=self.me, **self.read(ItemGrant))
        return created_response(self.show(ItemSerializer, item))


class ItemEndpoint(MemberEndpoint[Item]):
    model = Item

    def read(self, shape: type[Body], **options: Any) -> Json:
        """Refuse a caller who may not use the item, and then return the validated body."""
        self.subject.require_control(self.me)
        return super().read(shape, **options)


class ItemDetail(ItemEndpoint):
    serializer_class = ItemSerializer

    def get(self, request: Request, id: int) -> Response:
        """A stack of one kind of thing."""
        return Response(self.show(ItemSerializer, self.subject))

    @extend_schema(request=Equipping)
    def patch(self, request: Request, id: int) -> Response:
        """Equip it, or put it away."""
        inventory.equip(item=self.subject, on=self.read(Equipping)["equipped"], by=self.me)
        return self.get(request, id)


class Sell(ItemEndpoint):
    @extend_schema(request=Some, responses=Outcome)
    def post(self, request: Request, id: int) -> Response:
        """Sell it for half its value."""
        logged = trade.sell(item=self.subject, by=self.me, **self.read(Some))
        return Response({"detail": logged.text})


class Return(ItemEndpoint):
    @extend_schema(request=Some, responses=Outcome)
    def post(self, request: Request, id: int) -> Response:
        """Refund a purchase, if no session has opened, ended or closed since."""
        logged = trade.return_purchase(item=self.subject, by=self.me, **self.read(Some))
        return Response({"detail": logged.text})


class Use(ItemEndpoint):
    @extend_schema(request=Using, responses=Outcome)
    def post(self, request: Request, id: int) -> Response:
        """Remove something that was consumed, lost or taken away."""
        logged = inventory.use_up(item=self.subject, by=self.me, **self.read(Using))
        return Response({"detail": logged.text})


class Give(ItemEndpoint):
    @extend_schema(request=Handing, responses=Outcome)
    def post(self, request: Request, id: int) -> Response:
        """Hand it to a crewmate, or put it in the locker."""
        logged = inventory.give(item=self.subject, by=self.me, **self.read(Handing))
        return Response({"detail": logged.text})


class Upgrade(ItemEndpoint):
    @extend_schema(request=Order, responses=ItemSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Rebuild one of the stack as these goods, for the difference in price."""
        sent = read_order(self)
        item = upgrades.upgrade(
            item=self.subject, goods=sent["goods"], crew_pays=sent["crew_pays"], by=self.me
        )
        return Response(self.show(ItemSerializer, item))


class ReturnUpgrade(ItemEndpoint):
    @extend_schema(request=None, responses=Outcome)
    def post(self, request: Request, id: int) -> Response:
        """Undo its latest upgrade and refund it, if no session has opened, ended or closed."""
        logged = upgrades.return_upgrade(item=self.subject, by=self.me)
        return Response({"detail": logged.text})


class Loans(CampaignList):
    """Every loan, with what is paid and what is due."""

    serializer_class = LoanSerializer

    def get_queryset(self) -> QuerySet[Loan]:
        return self.subject.loans.all()

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        """Return one page of loans, with their progress read in two queries."""
        return with_progress(super().paginate_queryset(queryset) or ())


class LoanPayments(MemberEndpoint[Loan]):
    model = Loan

    @extend_schema(request=Payment, responses={201: LoanSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Pay towards a loan."""
        loans.pay(loan=self.subject, by=self.me, **self.read(Payment))
        self.subject.refresh_from_db()
        return created_response(LoanSerializer(self.subject).data)


class Gifts(CampaignEndpoint):
    @extend_schema(request=Gift, responses={201: TransferSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Move money between purses."""
        return created_response(TransferSerializer(purses.give(by=self.me, **self.read(Gift))).data)


class Grants(CampaignEndpoint):
    gm_writes = True

    @extend_schema(request=Grant, responses={201: Outcome})
    def post(self, request: Request, id: int) -> Response:
        """Give money and XP or, with `take`, take them away."""
        sent = self.read(Grant)
        if sent.pop("take"):
            sent |= {"money": -sent["money"], "xp": -sent["xp"]}
        grants.grant(by=self.me, **sent)
        return created_response({"detail": "Done, and in the log."})


urlpatterns = [
    path("campaigns/<int:id>/quotes/", Quotes.as_view()),
    path("campaigns/<int:id>/wares/", Wares.as_view()),
    path("campaigns/<int:id>/market/", MarketTerms.as_view()),
    path("campaigns/<int:id>/purchases/", CrewPurchases.as_view()),
    path("campaigns/<int:id>/items/", Items.as_view()),
    path("campaigns/<int:id>/gifts/", Gifts.as_view()),
    path("campaigns/<int:id>/grants/", Grants.as_view()),
    path("characters/<int:id>/purchases/", Purchases.as_view()),
    path("characters/<int:id>/basket/", Basket.as_view()),
    path("campaigns/<int:id>/basket/", CrewBasket.as_view()),
    path("items/<int:id>/", ItemDetail.as_view()),
    path("items/<int:id>/sell/", Sell.as_view()),
    path("items/<int:id>/return/", Return.as_view()),
    path("campaigns/<int:id>/loans/", Loans.as_view()),
    path("loans/<int:id>/payments/", LoanPayments.as_view()),
    path("items/<int:id>/upgrade/", Upgrade.as_view()),
    path("items/<int:id>/return-upgrade/", ReturnUpgrade.as_view()),
    path("items/<int:id>/use/", Use.as_view()),
    path("items/<int:id>/give/", Give.as_view()),
]
