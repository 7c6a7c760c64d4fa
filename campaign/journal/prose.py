"""Markdown with `[[links]]`, and no raw HTML or images."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{0,200}))?\]\]")
ROW = re.compile(r"^ {0,3}\|.*", re.MULTILINE)
BAR_IN_A_LINK = re.compile(r"(\[\[[^\[\]|\\]+)\|(?=[^\[\]|]*\]\])")
MOST_COLUMNS = 12
ATTRIBUTES = {"a": {"href", "class", "title"}, "ol": {"start"}}

Anchor = Callable[[str, str], str]
"""Makes the HTML for a link from its name and its words."""


def key(name: str) -> str:
    """A name with nothing left of its case and spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def names(text: str) -> set[str]:
    """The key of every link."""
    return {key(token.info) for token in _leaves(text) if token.type == "name"}


def plain(text: str) -> str:
    """The words alone, on one line."""
    pieces = (t.content or " " * (t.block or t.type.endswith("break")) for t in _leaves(text))
    return " ".join("".join(pieces).split())


def html(text: str, anchor: Anchor) -> SafeString:
    tokens = _parse(text)
    for token in tokens:
        if token.type.startswith("heading"):  # The page has its own h1.
            token.tag = "h2" if token.tag in ("h1", "h2") else "h3"
    markup = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {"anchor": anchor})
    return mark_safe(nh3.clean(markup, attributes=ATTRIBUTES))


def _parse(text: str) -> list[Token]:
    """In a row of a table, the bar inside a link would end its cell."""
    return MARKDOWN.parse(ROW.sub(lambda row: BAR_IN_A_LINK.sub(r"\1\\|", row[0]), text))


def _leaves(text: str) -> Iterator[Token]:
    for token in _parse(text):
        yield from token.children or [token]


def _read_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if not (found and (name := found[1].strip())):
        return False
    if not silent:
        token = state.push("name", "", 0)
        token.info, token.content = name, (found[2] or "").strip() or name
    state.pos = found.end()
    return True


def _read_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Short rows are padded to the heading's width, so a very wide one would take seconds."""
    heading = state.src[state.bMarks[start] : state.eMarks[start]]
    return heading.count("|") <= MOST_COLUMNS + 1 and table(state, start, end, silent)


def _show_link(_: Any, tokens: list[Token], at: int, __: Any, env: dict[str, Anchor]) -> str:
    return env["anchor"](tokens[at].info, tokens[at].content)


MARKDOWN = MarkdownIt("js-default", {"breaks": True, "maxNesting": 12}).disable("image")
MARKDOWN.inline.ruler.before("link", "name", _read_link)
MARKDOWN.block.ruler.at("table", _read_table, {"alt": ["paragraph", "reference"]})
MARKDOWN.add_render_rule("name", _show_link)
