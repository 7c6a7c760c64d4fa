from campaign.games.machinations.models.bestiary import Menace
from campaign.games.machinations.models.building import Design, Race
from campaign.games.machinations.models.carousing import Arrival, Hook, Night, Verdict
from campaign.games.machinations.models.holdings import Business, Living, Retainer, Station

__all__ = [
    "Arrival",
    "Business",
    "Design",
    "Hook",
    "Living",
    "Menace",
    "Night",
    "Race",
    "Retainer",
    "Station",
    "Verdict",
]
