import pytest

from campaign.core.pick_groups import GAMES, group_of
from rules import registry
from rules.catalogue import Entry
from rules.machinations.content.skills import SKILLS

TRAITS = {
    "machinations": ["traits"],
    "mother": ["assets", "liabilities"],
    "nameless": ["hoses", "endowments", "other-purchases"],
}


def grouped(game, kind):
    return sorted(key for keys in GAMES[game][kind].values() for key in keys.split())


@pytest.mark.parametrize("game", registry.GAMES)
def test_every_trait_is_in_exactly_one_group(game):
    catalogues = registry.GAMES[game].catalogues
    assert grouped(game, "trait") == sorted(
        e.key for name in TRAITS[game] for e in catalogues[name]
    )


def test_the_long_section_of_combat_skills_is_split_and_the_others_are_kept():
    combat = sorted(skill.key for skill in SKILLS if skill.section == "Combat")
    assert grouped("machinations", "skill") == combat
    assert group_of("machinations", "skill", SKILLS["climb"]) == (0, "Everyman")


def test_a_trait_that_no_table_knows_comes_last():
    assert group_of("mother", "trait", Entry("new", "New", "Homebrew.")) == (5, "Other")
