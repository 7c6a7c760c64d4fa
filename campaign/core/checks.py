"""What `shoreleave check` validates besides Django's own checks."""

from typing import Any

from django.core import checks

from rules.registry import GAMES


def check_catalogues(**kwargs: Any) -> list[checks.Error]:
    """Return an error for each bad key, and each missing name or summary, in the games' books."""
    return [
        checks.Error(problem, obj=game.name, id="rules.E001")
        for game in GAMES.values()
        for catalogue in game.catalogues.values()
        for problem in catalogue.problems()
    ]
