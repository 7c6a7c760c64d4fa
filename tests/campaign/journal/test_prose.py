from campaign.journal import prose


def test_a_table_wider_than_twelve_columns_stays_text():
    pages = [prose.html(f"{'|a' * n}|\n{'|-' * n}|", max) for n in (12, 13)]
    assert ["<table>" in page for page in pages] == [True, False]


def test_a_link_with_its_own_words_stays_whole_in_a_table():
    page = prose.html("|a|b|\n|-|-|\n|[[Alpha|home]]|kept|", "{} as {}".format)
    assert "<td>Alpha as home</td>\n<td>kept</td>" in page
