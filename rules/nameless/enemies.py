"""The book has no bestiary, so an enemy is a blank sheet with the Ratings that the GM gives it."""

from rules.game import Modifier, Situation
from rules.goods import Held
from rules.nameless.build import Build
from rules.nameless.catalogues import Content
from rules.nameless.sheet import Sheet


def enemy_sheet(content: Content, enemy: tuple[tuple[str, int], ...]) -> Sheet:
    """Return a blank sheet raised to an enemy's Ratings, so that the same rules serve all."""
    stats = dict(enemy)
    blank = Sheet(Build(), Situation(), content).me
    modifiers = [
        Modifier("Rating", key, points - blank.value(key))
        for key, points in enemy
        if key in content.ratings
    ]
    modifiers.append(Modifier("Armor", "armor", stats["armor"]))
    weapon = Held("its weapon", {"damage": stats["damage"]})
    return Sheet(Build(), Situation(items=[weapon], modifiers=modifiers), content)
