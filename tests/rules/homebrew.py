"""Each game with a few entries that are not in its book, and a build that uses them."""

from dataclasses import replace

from rules.catalogue import Entry
from rules.machinations import catalogues as machinations
from rules.machinations.content.classes import CharacterClass, book_levels
from rules.machinations.content.effects import Adjust, Attack, Grant
from rules.machinations.content.powers import Power
from rules.machinations.content.skills import Category, Skill
from rules.machinations.content.stats import Ability, Save, Stat
from rules.machinations.content.traits import Trait
from rules.machinations.game import Machinations
from rules.mother import catalogues as mother
from rules.mother.game import Mother
from rules.mother.traits import Asset
from rules.nameless import catalogues as nameless
from rules.nameless import traits
from rules.nameless.game import Nameless
from rules.nameless.ratings import Rated
from tests.table import BUILDS

PIRATE = CharacterClass(
    "pirate",
    "Pirate",
    "Boards first.",
    categories=(Category.EVERYMAN, Category.GENERAL),
    saves=(Save.WILL,),
    save_bonus=3,
    levels=book_levels(
        second_level_xp=1_000,
        hit_dice=(10,) * 9,
        fixed_hit_points=4,
        skill_points=(5, 1),
        psychic=True,
    ),
    best_abilities=(Ability.CHARISMA, Ability.DEXTERITY),
)
BARNACLED = Trait(
    "barnacled",
    "Barnacled",
    "Crusted all over.",
    [Adjust(Stat.CLOSE_DEFENCE, +2), Grant("swashbuckling"), Attack("Hook", 8)],
)
SWASHBUCKLING = Skill(
    "swashbuckling",
    "Swashbuckling",
    "Fighting with flair.",
    Category.GENERAL,
    per_rank=[Adjust(Stat.CLOSE_ATTACK, +1)],
    rolled=True,
)
KEELHAUL = Power("keelhaul", "Keelhaul", "Drags them under the hull.", 1, save=Save.WILL)

MACHINATIONS = Machinations(
    machinations.Content(
        classes=machinations.BOOK.classes.extended(PIRATE),
        traits=machinations.BOOK.traits.extended(BARNACLED),
        skills=machinations.BOOK.skills.extended(SWASHBUCKLING),
        powers=machinations.BOOK.powers.extended(KEELHAUL),
    )
)
MOTHER = Mother(
    replace(
        mother.BOOK,
        assets=mother.BOOK.assets.extended(Asset("cat-person", "Cat Person", "It likes you.", 2)),
        liabilities=mother.BOOK.liabilities.extended(Entry("snores", "Loud Sleeper", "It hears.")),
    )
)
NAMELESS = Nameless(
    nameless.Content(
        skills=nameless.BOOK.skills.extended(
            Rated("yodel", "Yodel", "Carries for miles.", raises=3, free="charm")
        ),
        abilities=nameless.BOOK.abilities.extended(
            Rated("petrify", "Petrify", "Turns them to stone.", "Power", 9, 4, defences=("power",))
        ),
        hoses=nameless.BOOK.hoses.extended(
            traits.Hose("hiccups", "Hiccups", "At the worst moment.", traits.flat(7))
        ),
        endowments=nameless.BOOK.endowments.extended(
            traits.Trait("halo", "Halo", "Enough to read by.", traits.flat(2))
        ),
    )
)
HOMEBREW_GAMES = {game.key: game for game in (MACHINATIONS, MOTHER, NAMELESS)}

HOMEBREW_BUILDS = {
    "machinations": BUILDS["machinations"]
    | {
        "class": "pirate",
        "class_save": "will",
        "hit_rolls": [9],
        "witch_mark": "floaty",
        "traits": {"barnacled": 1},
        "skills": {"swashbuckling": 2},
        "powers": ["keelhaul"],
    },
    "mother": BUILDS["mother"] | {"liabilities": ["slow", "snores"], "assets": ["cat-person"]},
    "nameless": BUILDS["nameless"]
    | {
        "picks": [
            {"key": "yodel", "points": 2},
            {"key": "petrify", "points": 4},
            {"key": "hiccups"},
            {"key": "halo"},
        ]
    },
}
