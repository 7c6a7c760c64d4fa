"""The catalogues and tables that the rules reference shows."""

from collections.abc import Mapping, Sequence

from rules.catalogue import Catalogue, Entry, Table
from rules.machinations.catalogues import BOOK, Content
from rules.machinations.character.companions import BOOSTS
from rules.machinations.content.ability_methods import METHODS
from rules.machinations.content.appearance import APPEARANCE_TABLES, in_words
from rules.machinations.content.classes import CharacterClass
from rules.machinations.content.conditions import INJURY_TABLE
from rules.machinations.content.glossary import GLOSSARY
from rules.machinations.content.races import RACES, RANDOM_TRAITS, TRAIT_COUNT
from rules.machinations.content.trait_groups import TRAIT_GROUPS
from rules.machinations.downtime.actions import ACTIONS
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.machinations.enemies.traps import TRAPS
from rules.machinations.equipment.craft_criticals import CRITICAL_TABLE
from rules.machinations.equipment.cybernetics import GLITCH_TABLE
from rules.machinations.equipment.gear import QUALITIES
from rules.machinations.equipment.holdings import INVESTMENTS, LIFESTYLES, RETAINERS
from rules.machinations.house_rules import HOUSE_RULES
from rules.machinations.rulings import RULINGS
from rules.machinations.sessions import carousing
from rules.machinations.worlds.reference_tables import WORLD_TABLES, WORLDS


def _level_table(chosen: CharacterClass) -> Table:
    """Return a class's first twenty levels."""
    headings = ["Level", "XP", "Hit Points", "Attack", "Skill points", "Power Points"]
    rows = [
        [
            level.number,
            f"{level.xp:,}",
            level.health,
            f"+{level.attack}",
            f"+{level.skill_points}",
            f"+{level.power_points}",
        ]
        for level in map(chosen.level, range(1, 21))
    ]
    shown = None if chosen.psychic else -1
    return Table(f"{chosen.name} levels", headings[:shown], [row[:shown] for row in rows])


_EQUIPMENT = (
    *("armour", "forcefields", "close-weapons", "ranged-weapons"),
    *("armour-options", "forcefield-options", "close-weapon-options", "ranged-weapon-options"),
    *("exotech", "ships", "ship-options", "vehicles", "vehicle-options"),
)
_FIXED_TABLES = {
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
    "ships": [CRITICAL_TABLE.printed(lambda hit: f"{hit.name}. {hit.summary}")],
    "conditions": [INJURY_TABLE.printed(lambda injury: injury.name)],
}


def catalogues(content: Content) -> Mapping[str, Catalogue[Entry]]:
    """Return every catalogue that the rules reference lists, by its key."""
    wares = content.wares.catalogues
    return {
        "glossary": GLOSSARY,
        "rolling-methods": METHODS,
        "classes": content.classes,
        "races": RACES,
        "traits": content.traits,
        "trait-groups": TRAIT_GROUPS,
        "skills": content.skills,
        "powers": content.powers,
        "witch-marks": content.witch_marks,
        "companion-boosts": BOOSTS,
        "conditions": content.conditions,
        "gear": wares["gear"],
        "qualities": QUALITIES,
        **{key: wares[key] for key in _EQUIPMENT},
        "designs": content.designs,
        "cybernetics": wares["cybernetics"],
        "beast-training": wares["beast-training"],
        "retainers": RETAINERS,
        "lifestyles": LIFESTYLES,
        "downtime": ACTIONS,
        "business-levels": INVESTMENTS,
        "enemies": ENEMIES,
        "traps": TRAPS,
        "worlds": WORLDS,
        "rulings": RULINGS,
        "house-rules": HOUSE_RULES,
    }


def tables(content: Content, nights_out: Catalogue[carousing.Row]) -> Mapping[str, Sequence[Table]]:
    """Return the tables to print under each catalogue, by the catalogue's key."""
    rolled = [carousing.table_of(nights_out).printed(lambda row: row.name)] if nights_out else []
    levels = [_level_table(each) for each in content.classes]
    return {"classes": levels, "carousing": rolled, **_FIXED_TABLES}
