"""What the ships plug into lower apps."""

from campaign.combat import hooks as combat
from campaign.galaxy import hooks as galaxy
from campaign.ledger import audit
from campaign.market import hooks as market
from campaign.starships.selectors.hold import overloads
from campaign.starships.services.deeds import ShipDeeds
from campaign.starships.services.fights import ShipsInFights
from campaign.starships.services.traffic import ShipTraffic


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    market.deeds = ShipDeeds()
    galaxy.traffic = ShipTraffic()
    combat.ships = ShipsInFights()
    audit.OTHER_CHECKS.append(overloads)
