from campaign.starships.models.hold import Cargo, Passengers
from campaign.starships.models.log import LogLine
from campaign.starships.models.ships import CRAFT_KINDS, FateShip, Ship, is_craft
from campaign.starships.models.stations import Role, Station
from campaign.starships.models.voyages import Charge, Voyage, VoyageRates

__all__ = [
    "CRAFT_KINDS",
    "Cargo",
    "Charge",
    "FateShip",
    "LogLine",
    "Passengers",
    "Role",
    "Ship",
    "Station",
    "Voyage",
    "VoyageRates",
    "is_craft",
]
