"""The one place where `rules` meets Django: `manage.py check` validates the catalogues."""

from typing import Any

from django.apps import AppConfig
from django.core import checks

from rules.registry import GAMES


def check_catalogues(**kwargs: Any) -> list[checks.Error]:
    return [
        checks.Error(problem, obj=game.name, id="rules.E001")
        for game in GAMES.values()
        for catalogue in game.catalogues.values()
        for problem in catalogue.problems()
    ]


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        checks.register(check_catalogues)
