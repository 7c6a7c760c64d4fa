"""Which emblem stands for each skill, ware, enemy and so on.

An emblem is a file in `static/emblems/`, named as it is at game-icons.net. After naming a new
one in a table or a template, run `make emblems`.
"""

from collections.abc import Mapping

from rules.catalogue import words

Emblems = Mapping[str, Mapping[str, str]]
"""Emblem names by kind of thing, and then by catalogue key."""

GAMES: dict[str, Emblems] = {}
"""Each game's emblems. A game adds its own from `AppConfig.ready()`."""

DEFAULTS = {
    "class": "astronaut-helmet",
    "condition": "biohazard",
    "downtime": "anchor",
    "enemy": "alien-skull",
    "power": "psychic-waves",
    "save": "checked-shield",
    "shelf": "cargo-crate",
    "skill": "skills",
    "trait": "dna2",
    "ware": "cargo-crate",
}
"""The emblem of a thing that has none of its own, by kind."""

HOMEBREW_KINDS = {
    "witch-mark": ("third-eye", "power"),
    "carousing": ("martini", "downtime"),
    "table": ("rolling-dices", "save"),
    "ranged-weapon": ("ray-gun", "ware"),
    "close-weapon": ("energy-sword", "ware"),
    "armour": ("chest-armor", "ware"),
    "forcefield": ("energy-shield", "ware"),
    "cybernetic": ("cyber-eye", "ware"),
    "hull": ("spaceship", "ware"),
    "customisation": ("gear-hammer", "ware"),
    "asset": ("star-medal", "trait"),
    "liability": ("broken-bone", "condition"),
    "weapon": ("machine-gun", "ware"),
    "equipment": ("toolbox", "ware"),
    "armor": ("kevlar-vest", "ware"),
    "turret": ("sentry-gun", "ware"),
    "vehicle-part": ("city-car", "ware"),
    "ability": ("psychic-waves", "power"),
    "hose": ("banana-peel", "condition"),
    "endowment": ("angel-wings", "trait"),
}
"""The emblem of each kind of homebrew with no default, and the kind whose colour it has."""

HOMEBREW_SHELVES = {
    "ammo": "ammo-box",
    "ammunition": "ammo-box",
    "armour": "chest-armor",
    "book": "open-book",
    "clothe": "clothes",
    "clothing": "clothes",
    "drink": "martini",
    "drug": "pill",
    "equipment": "toolbox",
    "food": "hot-meal",
    "gadget": "jetpack",
    "gear": "backpack",
    "gun": "ray-gun",
    "homebrew": "bubbling-flask",
    "magic": "fairy-wand",
    "medical": "first-aid-kit",
    "medicine": "first-aid-kit",
    "pet": "paw-heart",
    "potion": "bubbling-flask",
    "ship": "spaceship",
    "tool": "toolbox",
    "treasure": "open-treasure-chest",
    "vehicle": "city-car",
    "weapon": "crossed-swords",
}
"""The emblem of a shelf that a GM has named, by a word in its name, without a final s."""
CRESTS = (
    *("all-seeing-eye", "anchor", "crossed-swords", "crowned-skull", "cursed-star", "direwolf"),
    *("eagle-head", "feathered-wing", "flying-flag", "gear-hammer", "hawk-emblem", "iron-mask"),
    *("imperial-crown", "mailed-fist", "masked-spider", "snake-spiral", "spiked-dragon-head"),
    *("star-medal", "sunrise", "angel-wings"),
)
"""The emblems from which a faction's seed picks."""


def emblem_name(game: str, kind: str, key: str, shelf: str = "") -> str:
    """Return the name of the emblem for one of a game's things.

    A skill with a subject, such as `lore:history`, has the skill's emblem. A ware that has none
    of its own has its shelf's.
    """
    if name := GAMES.get(game, {}).get(kind, {}).get(key.partition(":")[0]):
        return name
    if kind == "ware" and shelf:
        return emblem_name(game, "shelf", shelf)
    if kind == "shelf":
        for word in words(key).split():
            if name := HOMEBREW_SHELVES.get(word.removesuffix("s")):
                return name
    return DEFAULTS[kind]
