"""What the ships plug into the market."""

from campaign.market import hooks as market
from campaign.starships.services.deeds import ShipDeeds


def register() -> None:
    market.deeds = ShipDeeds()
