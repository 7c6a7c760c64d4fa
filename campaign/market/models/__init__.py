"""Items, loans, money that is meant for something, and the GM's terms."""

from campaign.market.models.funds_and_orders import Fund, Order, OrderKind, Pledge
from campaign.market.models.items import LOCKER, Item
from campaign.market.models.loans import Loan
from campaign.market.models.terms import Discount, Homebrew, Market, Offer

__all__ = [
    "LOCKER",
    "Discount",
    "Fund",
    "Homebrew",
    "Item",
    "Loan",
    "Market",
    "Offer",
    "Order",
    "OrderKind",
    "Pledge",
]
