"""Which emblem stands for each skill, ware, enemy and so on.

An emblem is a file in `static/emblems/`, named as it is at game-icons.net.
"""

from collections.abc import Mapping

Emblems = Mapping[str, Mapping[str, str]]
"""Emblem names by kind of thing, and then by catalogue key."""

GAMES: dict[str, Emblems] = {}
"""Each game's emblems. A game adds its own from `AppConfig.ready()`."""

DEFAULTS = {
    "class": "astronaut-helmet",
    "condition": "biohazard",
    "enemy": "alien-skull",
    "power": "psychic-waves",
    "save": "checked-shield",
    "shelf": "cargo-crate",
    "skill": "skills",
    "trait": "dna2",
    "ware": "cargo-crate",
}
"""The emblem of a thing that has none of its own, by kind."""


def emblem_name(game: str, kind: str, key: str) -> str:
    """Return the name of the emblem for one of a game's things."""
    return GAMES.get(game, {}).get(kind, {}).get(key, DEFAULTS[kind])
