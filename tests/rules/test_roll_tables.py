"""A campaign's own roll tables."""

import pytest

from rules.errors import Invalid
from rules.registry import GAMES
from tests.rules.dice import loaded
from tests.rules.inventing import game_with, key_of


def table_of(rows, game="mother"):
    found = game_with(("table", {"name": "Noises", "rows": rows}), game=game)
    return found.catalogues["roll-tables"][key_of(0)]


@pytest.mark.parametrize(
    "pasted",
    [
        "1-3 Drips, slowly\n4 A scream\n5-6 2 rats",
        "Noises\n\nd6\tResult\n1–3\tDrips, slowly\t\n\t\t\n4\tA scream\t\n5–6\t2 rats\t\n",
        'Roll,Result\r\n1-3,"Drips, slowly"\r\n4,A scream\r\n5-6,2 rats\r\n,\r\n',
        '"1 to 3";"Drips,\nslowly"\r"4";"A scream"\r"5 or 6";"2 rats"',
        "| d6 | What |\n|---|---|\n| 1-3 | Drips, slowly |\n| 04 | A scream |\n| 05-06 | 2 rats |",
        "```\nResult\tRoll\nDrips, slowly\t1-3\nA scream\t4\n2 rats\t5-6\n```",
        "1-3. Drips, slowly\n4) A scream\n5-6: 2 rats",
    ],
)
def test_numbered_rows_are_read_as_people_paste_them(pasted):
    table = table_of(pasted)
    assert str(table.throw) == "1d6"
    assert table.rows == [(1, 3, "Drips, slowly"), (4, 4, "A scream"), (5, 6, "2 rats")]


@pytest.mark.parametrize("game", GAMES)
def test_plain_lines_are_equally_likely_even_if_they_start_with_counts(game):
    table = table_of('NOISES\n\n3 rats\n- a door\n"7 bells, far off"\n', game)
    assert table.rows == [(1, 1, "3 rats"), (2, 2, "a door"), (3, 3, "7 bells, far off")]


@pytest.mark.parametrize(
    ("rows", "faces", "said"),
    [
        ("2-6 low\n7 even\n8-12 high", (3, 4), "7 on Noises: even"),
        ("11-36 low\n41-66 high", (4, 1), "41 on Noises: high"),
        ("01-99 no\n00 yes", (100,), "100 on Noises: yes"),
        ("2d6+1 rats\nd4 cats", (1, 3, 5), "1 on Noises: 2d6+1 (9) rats"),
    ],
)
def test_it_is_rolled_with_the_dice_that_its_numbers_imply(rows, faces, said):
    assert table_of(rows).roll(loaded(*faces), "Ann")[1].text == f"Ann rolled {said}"


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ("only one", "2 to 500 rows"),
        ("Noises\nDrips\nA scream", "Line 1 is the table’s name"),
        ("In the vents\n\nDrips\nA scream", "Line 1 stands apart"),
        ("1 a\n2 b\n4 c", "Line 3 should start at 3"),
        ("1-3 a\n3-6 b", "Line 2 should start at 4"),
        ("1 a\n2 b\nc\n3 d", "Line 3 has no number"),
        ("03-Jan\ta\n4\tb\n5\tc", "Line 1 starts with a date"),
        ("1\ta\n2\t\n3\tc", "Line 2 needs a result"),
        ("3-4 a\n5-7 b", "No dice give 3 to 7"),
        ("a\n" * 501, "2 to 500 rows"),
    ],
)
def test_a_bad_one_is_refused_with_its_line(rows, why):
    with pytest.raises(Invalid, match=why):
        table_of(rows)
