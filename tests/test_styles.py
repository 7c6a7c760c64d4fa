"""Two kinds of CSS rule that make a browser restyle a whole page whenever any of it changes."""

import re
from pathlib import Path

import pytest

STYLESHEETS = sorted((Path(__file__).parents[1] / "static/css").glob("*.css"))
BRACKETS = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
HAS_ON_THE_PAGE = re.compile(rf"(?<![\w.-])(?:html|body|:root):has{BRACKETS}(?!\s*[{{,])")
VARIABLE_ON_EVERYTHING = re.compile(r"^\s*\*[^{\n]*\{[^}]*--[\w-]+:", re.MULTILINE)


@pytest.mark.parametrize(
    ("pattern", "example"),
    [
        (HAS_ON_THE_PAGE, "body:has(.a:not([hidden])) main { margin: 0; }"),
        (VARIABLE_ON_EVERYTHING, "*, ::before { --dots: var(--dot); }"),
    ],
)
def test_no_stylesheet_has_such_a_rule(pattern, example):
    assert pattern.search(example)
    assert STYLESHEETS
    assert [found for each in STYLESHEETS for found in pattern.findall(each.read_text())] == []
