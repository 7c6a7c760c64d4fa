"""The book's tables, typed again apart from the catalogues."""

import pytest

from rules.nameless.samples import SAMPLES
from tests.rules.nameless.characters import GAME, sheet

PRICES = {
    "hoses": """aging-aunt-betty 12, bad-odor 6 8, broke 16, cant-speak 8, cant-swim 6 8,
        disabled 16, fate-bound 20, forgetful 8, grotesque-appearance 4 6, illiterate 4, inept 16,
        killer-looks 16 20, malignant-gift 8, midas-complex 16, naive 16, narcolepsy 12,
        no-hands 4 8 12, language-barrier 8, odd 8, regimen 6, scary 6 8, stalked 8 12, unlucky 16,
        weakness 20""",
    "skills": """academia 10 6, brawl 0 2, doctor 5 4, guile 0 2, hanky-panky 10 6,
        hide-and-sneak 0 2, hobby 5 2, manage-animals 0 2, manage-vehicles 0 2, martial-arts 5 4,
        melee-weapons 0 2, mystical-studies 5 4, orientation 5 4, repair 5 4, science 20 10,
        shoot 0 2, thrown-weapons 0 2""",
    "paranormal-abilities": """blow-things-up 25 10, create 25 10, esp 15 6,
        environment-control 20 8, heal 15 6, magic 25 10, mind-control 20 8, psychokinesis 20 8,
        teleport 20 8""",
    "endowments": """affiliation 5, alter-state 5 10, amass 10 15, ambidexterity 10, armor 5,
        burrow 2, companion 5, demass 5 10 15, doppelgang 5 10, enlarge 5 10 15, extra-arm 5,
        flight 2 5, gifted 20, grasper 2, habitat 5, hold-breath 1, imperceptibility 5 10 15, in 2,
        jekyll-and-hyde 15, jump 2, lucky 15, magical 5, malleability 15, multiply 15 20,
        natural-weapon 5, object, padding 5, polyglot 5 10, pouch 2, prehensile-feet 5,
        quick-draw 2, regeneration 10, reputation 2 5, rich 10 20, see-in-the-dark 5 10, setae 2,
        shape-change 5 10,
        shrink 2 5 10, sixth-sense 20, skeptic 10, speedy 5, swim 2, vehicle 5""",
}


def figures(entry):
    if hasattr(entry, "tiers"):
        return sorted({tier.points for tier in entry.tiers})
    return [entry.base, entry.raises]


@pytest.mark.parametrize(
    ("table", "size"),
    [("hoses", 24), ("skills", 17), ("paranormal-abilities", 9), ("endowments", 43)],
)
def test_every_entry_has_the_books_prices(table, size):
    rows = [row.split() for row in PRICES[table].split(",")]
    assert len(rows) == size
    assert {each.key: figures(each) for each in GAME.catalogues[table]} == {
        key: [*map(int, prices)] for key, *prices in rows
    }


def test_no_two_things_that_can_be_picked_share_a_key():
    tables = GAME.catalogues.keys() - {"basics", "conditions", "rulings", "house-rules"}
    assert len(GAME.content.picks) == sum(len(GAME.catalogues[each]) for each in tables)


def test_every_exclusion_names_something():
    barred = [key for each in GAME.content.picks.values() for key in getattr(each, "excludes", ())]
    assert len(barred) > 10
    assert all(key.split(":")[0] in GAME.content.picks for key in barred)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda each: each.name)
def test_the_ready_made_characters_are_legal_and_whole(sample):
    made = sheet(*sample.build["picks"], options={}, **sample.build["qualities"])
    assert made.open_choices == []
    assert all(each.creature.unspent == 0 for each in made.profiles.values())
