"""Items, loans, plans and the GM's terms in an export."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, Field

from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.ids import IdOf, InText, NewId
from campaign.core.export.rows import shape_of
from campaign.core.export.sections import Section, add_sections
from campaign.crews.export import NOTICE_ADDRESS
from campaign.crews.models import Campaign, Member
from campaign.ledger.export import EFFECT
from campaign.market import hooks
from campaign.market.models import (
    Discount,
    Fund,
    Homebrew,
    Item,
    Loan,
    Market,
    Offer,
    Order,
    OrderKind,
    Pledge,
)
from campaign.market.models.terms import HOMEBREW
from campaign.market.services import upgrades
from campaign.market.services.inventory import MOST_IN_A_STACK
from campaign.market.services.shop import Shop
from rules.parsing import Json


class InGoods(IdOf):
    """The value describes goods. If they are a homebrew ware, their `base` is its id."""

    def renumber(self, value: Any, new_id: NewId) -> Any:
        if value.get("kind") != HOMEBREW:
            return value
        return value | {"base": str(new_id(self.section, int(value["base"])))}


GOODS = InGoods("homebrew")
LISTING = InText(rf"{HOMEBREW}/(?P<homebrew>\d+)")


def check_game_goods(goods: Json, campaign: Campaign) -> None:
    """Refuse goods that the campaign's game cannot price."""
    campaign.rules.quote(goods, campaign.house_rules)


def check_any_goods(goods: Json, campaign: Campaign) -> None:
    """Refuse goods that are neither a homebrew ware nor something that the game can price."""
    if goods.get("kind") != HOMEBREW:
        check_game_goods(goods, campaign)


def check_item_copy(copy: Json, columns: Iterable[str]) -> None:
    """Refuse a stored copy of these columns of an item, if an item could not hold it."""
    _shape_of_item(" ".join(columns)).model_validate(copy)


@cache
def _shape_of_item(columns: str) -> type[BaseModel]:
    """Return a pydantic model for just these columns of an item."""
    return shape_of(Section("items", Item, columns))


def _check_modifier(modifier: Any, campaign: Campaign) -> None:
    """Refuse anything but a pair of one of the sheet's totals and a whole number."""
    target, amount = modifier
    checks.require_key(target, campaign.rules.targets)
    checks.validate(int, amount)


check_modifiers = checks.list_of(_check_modifier)
check_quantity = checks.of_type(Annotated[int, Field(ge=1, le=MOST_IN_A_STACK)])


def register() -> None:
    """Add this app's models to every export and import."""
    NOTICE_ADDRESS.add_page(r"#loan-(?P<loans>\d+)$")
    NOTICE_ADDRESS.add_page(r"#chip-in-(?P<funds>\d+)$")
    EFFECT.add(r"loan/(?P<loans>\d+)/paid")
    add_sections(
        Section(
            "loans",
            Loan,
            "id name price paid_before due_at_start taken_at called_in",
            optional="sessions_before",
        ),
        Section(
            "homebrew",
            Homebrew,
            "id name summary shelf price like modifiers",
            may_be_deleted=True,
            field_checks={
                "like": checks.unless_empty(check_game_goods),
                "modifiers": check_modifiers,
            },
        ),
        Section(
            "items",
            Item,
            "id holder name goods quantity value equipped receipt era left_by shares upgrades loan "
            "listing summary modifiers fitted treasure wrecked wear pawned_for aboard",
            optional="earlier_designs replaced",
            embedded_ids={"listing": LISTING},
            may_be_deleted=True,
            field_checks={
                "goods": checks.unless_empty(check_game_goods),
                "modifiers": check_modifiers,
                "wear": checks.of_type(dict[str, checks.Count]),
                "earlier_designs": checks.list_of(_check_earlier_design),
                "quantity": check_quantity,
            },
            row_checker=checks.each_row(_check_item),
            is_checked_first=True,
            prefetch=("campaign", "holder__campaign", "receipt__source"),
        ),
        Section(
            "market",
            Market,
            "is_open level hidden version",
            field_checks={"hidden": checks.of_type(list[str])},
        ),
        Section(
            "offers",
            Offer,
            "id listing price stock",
            embedded_ids={"listing": LISTING},
            row_checker=_offer_checker,
        ),
        Section(
            "funds",
            Fund,
            "id buyer name goods quantity on_loan by",
            optional="deposit item",
            embedded_ids={"goods": GOODS},
            field_checks={"goods": check_any_goods, "quantity": check_quantity},
        ),
        Section("discounts", Discount, "id character amount least_price receipt", is_new=True),
        Section("pledges", Pledge, "id fund payer amount", optional="price", via="fund__campaign"),
        Section(
            "orders",
            Order,
            "id owner position kind label recipient goods quantity limit loan by",
            embedded_ids={"goods": GOODS},
            field_checks={
                "kind": _check_order_kind,
                "quantity": check_quantity,
                "goods": checks.unless_empty(check_any_goods),
            },
            row_checker=checks.each_row(_check_order),
        ),
    )


def _check_earlier_design(design: Json, campaign: Campaign) -> None:
    """Refuse a record of what an item was before an upgrade, if no item could be that."""
    check_item_copy(design, [*upgrades.KEPT, "era"])
    check_game_goods(design["goods"], campaign)


def _check_order_kind(kind: str, campaign: Campaign) -> None:
    """Refuse a kind of standing order that neither the market nor the game has."""
    checks.require_key(kind, [*OrderKind.values, *hooks.GAMES[campaign.game].order_kinds])


def _check_item(item: Item) -> None:
    """Refuse an item that is aboard itself."""
    require(item.aboard_id != item.pk, "It cannot be aboard itself.")


def _offer_checker(gm: Member) -> checks.RowCheck:
    """Return a check that an offer is for something in the campaign's shop."""
    shop = Shop(gm.campaign)
    return lambda offer: shop.any_listing(offer.listing)


def _check_order(order: Order) -> None:
    """Refuse a standing order that lacks the goods or the loan that its kind needs."""
    order.campaign.require_shore_leave()
    require(order.goods or order.kind != OrderKind.BUY, "It needs goods.")
    is_for_loan = order.kind in (OrderKind.INSTALMENT, OrderKind.REST)
    require(is_for_loan == bool(order.loan_id), "Its loan does not go with its kind.")
