"""What the ships plug into the market, the galaxy and fights."""

from campaign.combat import hooks as combat
from campaign.galaxy import hooks as galaxy
from campaign.market import hooks as market
from campaign.starships.services.deeds import ShipDeeds
from campaign.starships.services.fights import ShipsInFights
from campaign.starships.services.traffic import ShipTraffic


def register() -> None:
    market.deeds = ShipDeeds()
    galaxy.traffic = ShipTraffic()
    combat.ships = ShipsInFights()
