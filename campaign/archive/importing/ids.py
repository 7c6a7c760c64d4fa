"""Renumbering a row: its keys, and the ids that are inside its texts and documents.

An export numbers each section from 1, and an import gives each row its new primary key. Both go
through `renumbered`, with their own `Renumber`.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from campaign.archive.sections import Section
from campaign.market.models.terms import HOMEBREW
from rules.parsing import Json

Renumber = Callable[[str, Any], int]
"""From a section's name and an id in it, to the new id."""
Rewrite = Callable[[Any, Renumber], Any]

GONE = 9_000_000_000_000
"""Ids above this stand for deleted rows, which a ledger or an old fight may still mention."""

EFFECTS = (
    r"session/(?P<sessions>\d+)/[a-z-]+/(?:crew|(?P<characters>\d+))",
    r"loan/(?P<loans>\d+)/(?:paid|session/(?P<sessions>\d+))",
    r"(?:starting|outlay)-[a-z]+/(?P<characters>\d+)",
)
ADDRESS = (
    r"/campaigns/(?P<campaign>\d+)/(?:[a-z-]+/)*?"
    r"(?:(?:sessions/(?P<sessions>\d+)|characters/(?P<characters>\d+)|drafts/(?P<drafts>\d+)"
    r"|statements/(?P<accounts>\d+)|battles/(?P<battles>\d+))/(?:[a-z-]+/)*|#loan-(?P<loans>\d+))?"
)


def id_of(section: str) -> Rewrite:
    return lambda value, new: None if value is None else new(section, value)


def text(*patterns: str) -> Rewrite:
    """Each named group is an id in the section of that name. Other texts stay as they are."""
    compiled = [re.compile(each) for each in patterns]

    def rewrite(value: str, new: Renumber) -> str:
        found = next(filter(None, (each.fullmatch(value) for each in compiled)), None)
        for section, digits in reversed(found.groupdict().items()) if found else ():
            if found and digits:
                start, end = found.span(section)
                value = f"{value[:start]}{new(section, int(digits))}{value[end:]}"
        return value

    return rewrite


def inside(*spots: tuple[str, Rewrite]) -> Rewrite:
    """A path is dotted, with `*` for every value and `@` for every key. It may lead nowhere."""
    paths = [(path.split("."), rewrite) for path, rewrite in spots]

    def rewrite_all(value: Any, new: Renumber) -> Any:
        for path, rewrite in paths:
            value = _follow(value, path, rewrite, new)
        return value

    return rewrite_all


def _follow(value: Any, path: Sequence[str], rewrite: Rewrite, new: Renumber) -> Any:
    if not path:
        return rewrite(value, new)

    def below(at: object, each: Any) -> Any:
        return _follow(each, path[1:], rewrite, new) if path[0] in ("*", str(at)) else each

    if isinstance(value, dict):
        return {rewrite(k, new) if path[0] == "@" else k: below(k, v) for k, v in value.items()}
    return [below(*each) for each in enumerate(value)] if isinstance(value, list) else value


CHARACTER = id_of("characters")
ITEM = id_of("items")
SHIP = id_of("starships")
LISTING = text(rf"{HOMEBREW}/(?P<homebrew>\d+)")
PAYERS = inside(("upkeep.payers.*", CHARACTER))
IN_A_CHARACTERS_HANDS = inside(
    ("memory.in hand", text(r"(?P<items>\d+)")),
    ("memory.attack/arm", text(r"(?P<items>\d+)-.+")),
    ("memory.@", text(r"volley-(?P<items>\d+)/.+")),
    ("marks.@", text(r"volley:(?P<items>\d+)")),
)


def _goods(goods: Json, new: Renumber) -> Json:
    if goods.get("kind") != HOMEBREW:
        return goods
    return goods | {"base": str(new("homebrew", int(goods["base"])))}


def _kit(who: Json, new: Renumber) -> Any:
    """An enemy's kit is numbered by its place in a stat block, which is no id."""
    return IN_A_CHARACTERS_HANDS(who, new) if who["character"] else who


def _address(url: str, new: Renumber) -> Any:
    """One that leads anywhere else would be wrong on another site."""
    return text(ADDRESS)(url, new) if re.fullmatch(ADDRESS, url) else "/"


EMBEDDED: dict[str, dict[str, Rewrite]] = {
    "sessions": {"loans_first": inside(("@", text(r"(?P<loans>\d+)")))},
    "characters": {"rolls": inside(("@", text(r"session (?P<sessions>\d+) .+")))},
    "transfers": {"effect": text(*EFFECTS)},
    "items": {"listing": LISTING},
    "offers": {"listing": LISTING},
    "funds": {"goods": _goods},
    "orders": {"goods": _goods},
    "petitions": {"goods": _goods},
    "awards": {
        "data": inside(("characters.*", CHARACTER), ("shares.@", text(r"(?P<characters>\d+)"))),
        "fenced": inside(("listing", LISTING)),
    },
    "fights": {
        "state": inside(
            ("combatants.*", _kit),
            ("combatants.*.character", CHARACTER),
            ("combatants.*.master", CHARACTER),
            ("combatants.*.item", ITEM),
            ("carried_off.*", CHARACTER),
            ("notes.fired.@", text(r"(?P<items>\d+)/.+")),
            ("notes.fired.*.item", ITEM),
        )
    },
    "starships": {"condition": PAYERS},
    "battles": {
        "state": inside(
            ("ships.*.commander", id_of("members")),
            ("ships.*.condition", PAYERS),
            *((f"ships.*.{at}", SHIP) for at in ("id", "prize_crew.0", "sorties.*.host")),
            *((at, SHIP) for at in ("up", "done.*")),
            *((f"pending.*.{at}", SHIP) for at in ("ship", "by", "chooser", "rival", "about")),
            *((f"pending.*.{at}.0", SHIP) for at in ("marines", "roll.unit", "against.unit")),
        )
    },
    "notices": {"url": _address},
}


def renumbered(section: Section, field: str, value: Any, new: Renumber) -> Any:
    if rewrite := EMBEDDED.get(section.name, {}).get(field):
        return rewrite(value, new)
    if value is None or not (target := section.targets.get(field)):
        return value
    return [new(target, each) for each in value] if isinstance(value, list) else new(target, value)
