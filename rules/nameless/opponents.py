"""Ratings for the enemies of a crew that has earned so many DP. They are a house rule."""

from rules.game import Opponents
from rules.parsing import Json

STARTING_RATING = 3
DP_FOR_A_STEP = 30
HIGHEST = 12


def for_points(points: int) -> Opponents:
    """Return a leader who starts as a new character's equal, and followers a step below."""
    rating = min(HIGHEST, STARTING_RATING + points // DP_FOR_A_STEP)
    return Opponents(_rated(rating), _rated(rating - 1))


def _rated(rating: int) -> Json:
    ratings = ("nimbleness", "power", "focus", "brawl", "melee-weapons", "shoot")
    return dict.fromkeys(ratings, rating) | {"damage": rating // 2, "armor": rating // 3}
