from tests.rules.machinations.characters import GAME

TABLES = {table.title: table for tables in GAME.tables.values() for table in tables}


def test_every_row_fills_its_headings_and_shows_no_placeholder():
    for table in TABLES.values():
        for row in table.rows:
            assert len(row) == len(table.headings)
            assert not any("[" in str(cell) for cell in row)


def test_rolls_within_an_appearance_are_put_into_words():
    assert TABLES["Colour"].rows[-2] == ("14–18", "A blend of two colours")
    assert TABLES["Skin"].rows[0] == (1, "Coloured skin touched with another colour")
    assert TABLES["Skin"].rows[-1] == (20, "Coloured skin with contrasting stripes")
    assert TABLES["Other features"].rows[1] == (2, "1d4 little horns")


def test_only_the_psions_table_has_power_points():
    assert TABLES["Psion levels"].rows[9] == [10, "336,000", "+2", "+1", "+1", "+9"]
    assert TABLES["Killer levels"].rows[8] == [9, "256,000", "d8", "+8", "+1"]


def test_the_world_tables_read_as_words():
    assert dict(TABLES["Planet size"].rows)[4] == "Tiny rocky planet, with d6-4 moons"
    assert dict(TABLES["Population"].rows)[6] == "d10 × 1,000,000,000"
    assert not any("{" in hook for _, hook in TABLES["Plot hook"].rows)
