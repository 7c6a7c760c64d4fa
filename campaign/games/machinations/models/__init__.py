"""The tables that only Machinations has."""

from campaign.games.machinations.models.bestiary import CustomEnemy
from campaign.games.machinations.models.carousing import (
    Arrival,
    CarousingResult,
    StoryHook,
    Verdict,
)
from campaign.games.machinations.models.downtime import Downtime
from campaign.games.machinations.models.holdings import Business, Lifestyle, Retainer
from campaign.games.machinations.models.races_and_designs import Design, Race

__all__ = [
    "Arrival",
    "Business",
    "CarousingResult",
    "CustomEnemy",
    "Design",
    "Downtime",
    "Lifestyle",
    "Race",
    "Retainer",
    "StoryHook",
    "Verdict",
]
