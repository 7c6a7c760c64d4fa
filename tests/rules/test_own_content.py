"""A game that has homebrew plays with them, and no other game sees them."""

import ast
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from rules.dice import KeptDice, roller
from rules.errors import Invalid
from rules.game import Situation
from rules.machinations.character import random_characters
from rules.machinations.content.stats import Save, Stat
from rules.machinations.enemies.designs import Design
from rules.parsing import parse
from rules.registry import GAMES
from tests.rules.fighting import Fight
from tests.rules.inventing import ENTRIES, build_with, game_with, key_of

ROOT = Path(__file__).parents[2]
KEYS = [*map(key_of, range(4))]
PIRATE, SWASHBUCKLING, BARNACLED, KEELHAUL = KEYS
CAT_PERSON, LOUD_SLEEPER = KEYS[:2]
YODEL, PETRIFY, HICCUPS, HALO = KEYS
HOMEBREW_GAMES = {game: game_with(*entries, game=game) for game, entries in ENTRIES.items()}
MACHINATIONS, MOTHER, NAMELESS = HOMEBREW_GAMES.values()
HOMEBREW_BUILDS = {game: build_with(game, KEYS[: len(each)]) for game, each in ENTRIES.items()}


def dice(seed=0):
    return KeptDice(roller(Random(seed)), {})


def completed(game, **changes):
    return game.complete(HOMEBREW_BUILDS[game.key] | changes, Situation(), dice())


def faults(game, **changes):
    return [each.message for each in game.faults(completed(game, **changes), Situation())]


def sheet(game, **changes):
    return game.sheet(completed(game, **changes), Situation())


def fight_in(game):
    fight = Fight(game.key)
    fight.roster.game = game
    fight.person("Ace", **HOMEBREW_BUILDS[game.key])
    return fight


@pytest.mark.parametrize("key", GAMES)
def test_a_build_with_the_games_own_entries_is_legal(key):
    assert faults(HOMEBREW_GAMES[key]) == []


def test_the_books_games_refuse_each_of_those_entries():
    with pytest.raises(Invalid, match=f"not “{PIRATE}”"):
        faults(GAMES["machinations"])
    assert faults(GAMES["machinations"], **{"class": "psion", "hit_rolls": [6]}) == [
        f"There is no trait called “{BARNACLED}”. Pick traits, not their groups.",
        f"There is no skill called “{SWASHBUCKLING}”.",
        f"There is no power called “{KEELHAUL}”.",
    ]
    assert faults(GAMES["mother"]) == [
        f"There is no liability called “{LOUD_SLEEPER}”.",
        f"There is no asset called “{CAT_PERSON}”.",
    ]
    assert faults(GAMES["nameless"]) == [f"{key}: There is nothing called “{key}”." for key in KEYS]


def test_a_machinations_sheet_counts_them():
    pirate = sheet(MACHINATIONS)
    assert pirate.title == "Level 1 Pirate"
    assert pirate.rank(SWASHBUCKLING) == 1 + 2  # Barnacled, and the points spent.
    assert pirate.stats[Stat.CLOSE_ATTACK].value == 3
    assert pirate.stats[Stat.CLOSE_DEFENCE].value == 12 + 2
    assert pirate.stats[Stat.HIT_POINTS].value == 9
    assert pirate.saves[Save.WILL].value == 10 // 2 + 3
    assert (pirate.skill_points_left, pirate.power_points_left) == (5 - 2, 0)
    assert MACHINATIONS.levels.earned(completed(MACHINATIONS), 2_000) == 3
    assert MACHINATIONS.targets[f"skill:{SWASHBUCKLING}"] == "Skill: Swashbuckling"


def test_a_machinations_fight_uses_them():
    fight = fight_in(MACHINATIONS)
    fight.gm("add-enemies", block="security-guard", name="Guard")
    fight.gm("start", 20, 1)
    # The Hook is at +3, so 10 or more beats a Defence of 12.
    assert fight.outlook("Ace", "attack", arm="0").odds == Fraction(11, 20)
    assert "with Hook: 10 + 3 against 12. A hit." in fight.do("Ace", "attack", 10, 1, 1, arm="0")
    fight.do("Ace", "end-turn")
    said = fight.do("Ace", "power", 20, power=KEELHAUL, targets=["Guard"])
    assert "Guard fails a Will save against Keelhaul" in said
    assert fight.roster.people[1].spent == {"psi-points": 1}


def test_an_enemy_can_have_them():
    design = Design(kind="goon", traits={BARNACLED: 1}, skills={SWASHBUCKLING: 1})
    assert design.faults(MACHINATIONS.content) == []
    block = design.stat_block(MACHINATIONS.content)
    assert (block.close_defence, block.attack, block.skills) == (14, 2, {SWASHBUCKLING: 2})
    assert len(design.faults(GAMES["machinations"].content)) == 2


@pytest.mark.parametrize("seed", range(5))
def test_a_character_of_the_new_class_can_be_rolled(seed):
    build = random_characters.random_build(
        PIRATE, "heroic", Situation(3), MACHINATIONS.content, dice(seed)
    )
    assert MACHINATIONS.faults(build.as_json(), Situation(3)) == []
    assert build.class_ == PIRATE


def test_a_mother_sheet_holds_prices_and_limits_them():
    made = sheet(MOTHER, liabilities=["slow", "Loud Sleeper"], advances=[CAT_PERSON])
    assert (made.outline["Cat Person"], made.outline["Loud Sleeper"]) == ("×2", "held")
    assert made.outlay == {"xp": 64}
    too_many = faults(MOTHER, advances=[CAT_PERSON] * 2)
    assert too_many == ["Cat Person can be taken at most 2 times."]


def test_a_nameless_sheet_counts_them():
    made = sheet(NAMELESS)
    assert (made.me.value(YODEL), made.me.value(PETRIFY)) == (3 + 2, 4)  # Charm is 3.
    assert [step.cost for step in made.growth.steps] == [2 * 3, 9 + 3 * 4, -7, 2]
    assert made.points_left == 20 + 3 - 22  # Intellect is 3.


def test_a_nameless_trait_that_names_a_rating_can_name_a_new_one():
    picks = [{"key": PETRIFY}, {"key": "malignant-gift", "subject": PETRIFY}]
    picks += [{"key": "gifted", "subject": PETRIFY}, {"key": "regimen", "subject": YODEL}]
    assert faults(NAMELESS, picks=picks) == []
    assert len(faults(GAMES["nameless"], picks=picks)) == 4


def test_a_nameless_fight_uses_them():
    fight = fight_in(NAMELESS)
    fight.gm("add-enemies", name="Foe", nimbleness=1, power=1)
    fight.gm("start")
    # Petrify 4, resisted by Power 1.
    assert fight.outlook("Ace", "attack", means=PETRIFY, targets=["Foe"]).odds == Fraction(1, 2)


def test_the_gm_can_ban_only_what_the_campaign_has():
    assert parse(NAMELESS.options, {"banned": [HALO]}).banned == [HALO]
    with pytest.raises(Invalid, match=f"no hose, skill, ability or endowment called “{HALO}”"):
        parse(GAMES["nameless"].options, {"banned": [HALO]})


def importers_of(*names):
    """Return the source files that import any of these names from one of the three games.

    Homebrew is left out, because it starts from the book's entries.
    """
    found = set()
    for path in [*ROOT.glob("rules/**/*.py"), *ROOT.glob("campaign/**/*.py")]:
        source = path.read_text()
        if "homebrew" in path.parts or not any(name in source for name in names):
            continue
        nodes = list(ast.walk(ast.parse(source)))
        imported = {
            alias.name
            for node in nodes
            if isinstance(node, ast.ImportFrom)
            and node.module.startswith(tuple(f"rules.{key}" for key in GAMES))
            and node.module != "rules.mother.build"  # Its ABILITIES are three fixed names.
            for alias in node.names
        }
        through_a_module = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        if (imported | through_a_module) & {*names}:
            found.add(path.relative_to(ROOT).as_posix())
    return found


def test_only_a_games_content_and_the_books_own_tables_read_the_books_catalogues():
    names = "CLASSES TRAITS SKILLS POWERS ASSETS LIABILITIES ABILITIES HOSES ENDOWMENTS"
    assert importers_of(*names.split()) == {
        "rules/machinations/catalogues.py",
        "rules/machinations/content/races.py",
        "rules/machinations/content/trait_groups.py",
        "rules/mother/catalogues.py",
        "rules/nameless/catalogues.py",
    }


def test_only_a_games_default_and_the_books_own_tables_take_the_books_content():
    assert importers_of("BOOK") == {
        "rules/machinations/game.py",
        "rules/mother/game.py",
        "rules/nameless/game.py",
        "rules/machinations/reference.py",
        "rules/machinations/downtime/actions.py",
        "rules/encounters/animals_in_fights.py",
    }
