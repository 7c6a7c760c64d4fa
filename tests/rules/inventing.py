"""A game with homebrew, and no database behind it."""

from rules.homebrew.changes import Addition, Changes
from rules.parsing import parse
from rules.registry import GAMES
from tests.table import BUILDS


def key_of(number):
    """The key of the entry in this place among those given to `game_with`."""
    return f"homebrew-{number:010}"


def game_with(*entries, game="machinations", hidden=(), unlisted=()):
    """Each entry is its kind and its fields. They are stored and read again, as in the app."""
    book = found = GAMES[game]
    additions = []
    for number, (kind, fields) in enumerate(entries):
        shape = book.homebrew_kinds[kind]
        stored = parse(shape, {"name": f"Own {number}"} | fields).tidied(found.content).as_json()
        additions.append(Addition(key_of(number), parse(shape, stored), number not in unlisted))
        found = book.with_changes(Changes(additions, hidden))
    return found if entries else book.with_changes(Changes([], hidden))


PIRATE = {
    "name": "Pirate",
    "levels": "Level,XP,HP,Attack,Skills,Powers\n1,0,d10,0,5,1\n2,1000,d10,0,1,1\n3,2000,d10,0,1,1",
    "saves": ["will"],
    "save_bonus": 3,
}
ENTRIES = {
    "machinations": [
        ("class", PIRATE),
        ("skill", {"name": "Swashbuckling", "effects": "+1 Close Attack"}),
        (
            "trait",
            {
                "name": "Barnacled",
                "effects": "+2 Close Defence, +1 Swashbuckling, Close attack: Hook d8",
            },
        ),
        ("power", {"name": "Keelhaul", "save": "will"}),
    ],
    "mother": [
        ("asset", {"name": "Cat Person", "most": 2}),
        ("liability", {"name": "Loud Sleeper"}),
    ],
    "nameless": [
        ("skill", {"name": "Yodel", "raises": 3, "starts_at": "charm"}),
        ("ability", {"name": "Petrify", "base": 9, "raises": 4, "resisted_by": ["power"]}),
        ("hose", {"name": "Hiccups", "points": 7}),
        ("endowment", {"name": "Halo", "points": 2}),
    ],
}
"""A few entries for each game."""


def build_with(game, keys):
    """A build that uses all of a game's `ENTRIES`, which have these keys."""
    first, second, *more = keys
    if game == "mother":
        return BUILDS[game] | {"liabilities": ["slow", second], "assets": [first]}
    if game == "nameless":
        picks = zip(keys, (2, 4, 1, 1), strict=True)
        return BUILDS[game] | {"picks": [{"key": key, "points": points} for key, points in picks]}
    return BUILDS[game] | {
        "class": first,
        "class_save": "will",
        "hit_rolls": [9],
        "witch_mark": "floaty",
        "skills": {second: 2},
        "traits": {more[0]: 1},
        "powers": [more[1]],
    }
