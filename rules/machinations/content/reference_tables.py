"""The book's tables, laid out for the rules reference."""

from rules.catalogue import Table
from rules.machinations.content.appearance import APPEARANCE_TABLES, in_words
from rules.machinations.content.catalogues import BOOK
from rules.machinations.content.classes import CharacterClass
from rules.machinations.content.conditions import INJURY_TABLE
from rules.machinations.content.races import RANDOM_TRAITS, TRAIT_COUNT
from rules.machinations.equipment.craft_criticals import CRITICAL_TABLE
from rules.machinations.equipment.cybernetics import GLITCH_TABLE
from rules.machinations.sessions.carousing import CAROUSING_TABLE
from rules.machinations.worlds.tables import WORLD_TABLES


def level_table(chosen: CharacterClass) -> Table:
    """Return a class's first twenty levels."""
    headings = ["Level", "XP", "Hit Points", "Attack", "Skill points", "Power Points"]
    rows = [
        [
            level.number,
            f"{level.xp:,}",
            f"d{level.hit_die}" if level.hit_die else f"+{level.hit_points}",
            f"+{level.attack}",
            f"+{level.skill_points}",
            f"+{level.power_points}",
        ]
        for level in map(chosen.level, range(1, 21))
    ]
    shown = None if chosen.psychic else -1
    return Table(f"{chosen.name} levels", headings[:shown], [row[:shown] for row in rows])


TABLES = {
    "races": [
        TRAIT_COUNT.printed(lambda count: str(count or "One more than the next roll")),
        RANDOM_TRAITS.printed(
            lambda keys: " or ".join(dict.fromkeys(BOOK.traits[key].name for key in keys))
        ),
        *(table.printed(in_words) for table in APPEARANCE_TABLES),
    ],
    "worlds": WORLD_TABLES,
    "cybernetics": [
        GLITCH_TABLE.printed(lambda lost: f"-1 {lost.label}" if lost else "A stage of dysmorphia")
    ],
    "lifestyles": [CAROUSING_TABLE.printed(lambda row: row.name)],
    "ships": [CRITICAL_TABLE.printed(lambda hit: f"{hit.name}. {hit.summary}")],
    "conditions": [INJURY_TABLE.printed(lambda injury: injury.name)],
}
