"""Short ways to get a ship and to ask where things are."""

from campaign.dashboard.services.campaign_setup import configure
from campaign.galaxy.selectors.journeys import location
from campaign.market.services.shop import Shop
from campaign.starships.models import LogLine
from campaign.starships.selectors.places import world_of
from campaign.starships.services import voyages
from tests.table import fresh, gp

WARP_FRIGATE = {"kind": "ship", "base": "frigate-transport", "options": {"warp-drive": 1}}
VAN = {"kind": "vehicle", "base": "group-transport"}


def a_ship(table, goods):
    table.grant(None, coins=Shop(table.campaign).quote(goods).price.value / 100)
    return table.buy(None, goods).ship


def stow(craft, carrier):
    craft.item.aboard = carrier.item if carrier else None
    craft.item.save()


def where(table, *ships):
    """The names of the crew's world, and then of each ship's."""
    return [str(location(table.campaign)), *(str(world_of(fresh(each))) for each in ships)]


def voyage_lines(ship):
    return [line.text for line in ship.log.filter(kind=LogLine.Kind.VOYAGE)]


def bunks(*travellers):
    return [voyages.Ticket(each, "bunk", each) for each in travellers]


def charge_for_fuel(table, fuel=3, upkeep=10, **more):
    configure(house_rules=["running-costs"], by=table.gm)
    voyages.set_rates(fuel=gp(fuel), upkeep=gp(upkeep), **more, by=table.gm)
