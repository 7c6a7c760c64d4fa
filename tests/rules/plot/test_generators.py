"""Patrons and rumours: seeded, unlike each other, and sound with any name put in."""

import re
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from rules.plot.generators import roll_patron, roll_rumour
from rules.plot.grammar import Cast, Setting, faults_in
from rules.plot.tables import TABLES, standard_tables

CAST = Cast(
    people=["The Duchess", "The Voss Twins", "Mox"],
    factions=["The Grey Sisters", "Urlanth Remnant", "The Bank"],
    worlds=["Kelara", "The Maw"],
)
SEEDS = range(1, 201)
tones = pytest.mark.parametrize("is_grim", [False, True])


def with_lines(cast=CAST, **lines):
    return Setting(cast, {**standard_tables(), **lines})


def closest(texts):
    """Return the most that any two texts share, as a fraction of all their pairs of words."""
    pairs = [{*pairwise(words)} for words in map(str.split, texts)]
    return max(len(a & b) / len(a | b) for a, b in combinations(pairs, 2))


@tones
@pytest.mark.parametrize("cast", [Cast(), CAST])
def test_no_two_of_two_hundred_read_alike(is_grim, cast):
    setting = Setting(cast, standard_tables(is_grim))
    patrons = [roll_patron(setting, seed) for seed in SEEDS]
    for part in ("name", "title", "twist"):
        assert len({getattr(patron, part) for patron in patrons}) == 200
    assert closest(patron.job for patron in patrons) < 0.25
    assert closest(roll_rumour(setting, seed).text for seed in SEEDS) < 0.25
    assert all(re.sub("^The ", "", patron.place) in patron.job for patron in patrons)


@tones
def test_the_standard_tables_pass_their_own_checks(is_grim):
    for key, lines in standard_tables(is_grim).items():
        assert (list(faults_in(TABLES[key], lines)), len(set(lines))) == ([], len(lines))
        for line in lines:
            assert not re.search(
                r"\}’s|\b[Aa]n? \{|\b[Tt]he \{|(^|[.|] )\{\w+\} (is|was|has)", line
            )


def test_the_same_seed_gives_the_same_result():
    for roll in (roll_patron, roll_rumour):
        assert roll(Setting(CAST), -7) == roll(Setting(CAST), -7) != roll(Setting(CAST), 8)


def test_the_campaigns_own_names_are_preferred():
    setting = with_lines(rumours=["{person}/{rival}/{faction}/{world}"])
    rolled = [roll_rumour(setting, seed).text.lower().split("/") for seed in SEEDS]
    own = {name.lower() for name in (*CAST.people, *CAST.factions, *CAST.worlds)}
    shares = [sum(name in own for name in blank) / 200 for blank in zip(*rolled, strict=True)]
    assert shares == pytest.approx([0.9, 0.72, 0.9, 1], abs=0.08)
    assert all(person != rival for person, rival, *_ in rolled)


def test_a_name_is_put_in_as_it_is_but_for_its_article():
    line = "{world} fell. {World} is near { world }."
    for name, text in {
        "The Maw": "The Maw fell. The Maw is near the Maw.",
        r"{ship} | \1 <b>": r"{ship} | \1 <b> fell. {ship} | \1 <b> is near {ship} | \1 <b>.",
    }.items():
        assert roll_rumour(with_lines(Cast(worlds=[name]), rumours=[line]), 1).text == text


def test_a_twist_names_whom_its_job_does():
    setting = with_lines(Cast(), jobs=["A title | {person} | {person}"])
    assert all(each.job == each.twist for each in (roll_patron(setting, seed) for seed in SEEDS))


def test_fees_and_truth():
    setting = replace(Setting(), usual_fee=1_000)
    assert {roll_patron(setting, seed).fee for seed in SEEDS} == {*range(600, 1_600, 100)}
    assert sum(roll_rumour(setting, seed).is_true for seed in SEEDS) == pytest.approx(150, abs=20)


@pytest.mark.parametrize(
    ("key", "line", "fault"),
    [
        ("rumours", "{planet} is hollow.", "has {planet}. The blanks are {person}, {rival}"),
        ("rumours", "{world is hollow.", "a curly bracket without its partner"),
        ("rumours", "x" * 251, "over 250 characters"),
        ("jobs", "A title | An offer", "needs 3 parts"),
        ("jobs", "A title | | A twist", "needs 3 parts"),
        ("roles", "Mayor of {world}", "takes no blanks"),
    ],
)
def test_a_bad_line_is_named(key, line, fault):
    [found] = faults_in(TABLES[key], ["", line])
    assert found.startswith("Line 2 ")
    assert fault in found


def test_a_con_artist_claims_another_trade_and_the_twist_tells_the_gm():
    crook, tourist = (roll_patron(Setting(), 1, role) for role in ("Con Artist", "Tourist"))
    assert crook.role in Setting().tables["roles"]
    assert crook.twist == f"{tourist.twist} The patron is really a con artist."
    assert tourist.role == "Tourist"
