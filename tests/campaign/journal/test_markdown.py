import pytest

from campaign.journal import markdown


def test_a_table_wider_than_twelve_columns_stays_text():
    pages = [markdown.html(f"{'|a' * n}|\n{'|-' * n}|", max) for n in (12, 13)]
    assert ["<table>" in page for page in pages] == [True, False]


def test_a_link_with_its_own_words_stays_whole_in_a_table():
    page = markdown.html("|a|b|\n|-|-|\n|[[Alpha|home]]|kept|", "{} as {}".format)
    assert "<td>Alpha as home</td>\n<td>kept</td>" in page


@pytest.mark.parametrize("depth", [6, 10, 11, 60])
@pytest.mark.parametrize("line", [lambda n: "  " * n + "- ", lambda n: "> " * (n + 1)])
def test_nothing_is_lost_in_or_after_a_deep_list_or_quote(depth, line):
    text = "\n".join(f"{line(n)}step{n}." for n in range(depth)) + "\n- last\n\n# Then\n\nThe end."
    page = markdown.html(text, max)
    assert [n for n in range(depth) if f"step{n}." not in page] == []
    assert page.endswith("<li>last</li>\n</ul>\n<h2>Then</h2>\n<p>The end.</p>\n")


def test_a_list_keeps_its_shape_ten_levels_deep():
    assert markdown.html("\n".join("  " * n + "- a" for n in range(10)), max).count("<ul>") == 10


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("![a map](https://example.org/m.png)", "a map"),
        ("![](https://example.org/m.png)", "https://example.org/m.png"),
        ("![a map][m]\n\n[m]: https://example.org/m.png", "a map"),
    ],
)
def test_an_image_is_a_link_to_it(text, words):
    link = f'<a href="https://example.org/m.png" rel="noopener noreferrer">{words}</a>'
    assert markdown.html(text, max) == f"<p>{link}</p>\n"


def test_an_exclamation_mark_before_other_brackets_stays():
    assert markdown.plain("Run![sic] Duck![[Sal]]") == "Run![sic] Duck!Sal"
