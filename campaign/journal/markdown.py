"""Markdown with `[[links]]`, and no raw HTML. Only an uploaded picture is shown as one."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterator
from functools import partial
from itertools import chain, count
from typing import Any

import nh3
from django.template.defaultfilters import linebreaksbr
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, list_block, table
from markdown_it.rules_inline import StateInline, link
from markdown_it.token import Token

LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{0,200}))?\]\]")
PICTURE = re.compile(r"\[\[([0-9a-f]{32}\.webp)(?:\\?\|([^\[\]\n]{0,200}))?\]\]")
ROW = re.compile(r"^ {0,3}\|.*", re.MULTILINE)
BAR_IN_A_LINK = re.compile(r"(\[\[[^\[\]|\\]+)\|(?=[^\[\]|]*\]\])")
MOST_COLUMNS = 12
MOST_CELLS = 5_000
MOST_ADDRESS_CHARACTERS = 100_000
MOST_NESTING = 20
"""A quote takes one level and a list takes two."""
ATTRIBUTES = {"a": {"href", "class", "title"}, "ol": {"start"}, "img": {"src", "alt", "loading"}}

Anchor = Callable[[str, str], str]
"""Makes the HTML for a link or a picture from its name and its words."""


class TooLarge(Exception):
    """A short text would make an enormous page."""


def key(name: str) -> str:
    """Return a name without its letter case and spacing, which is how links compare names."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def free_name(wanted: str, taken: Container[str], longest: int) -> str:
    """Return a name, with a number after it if its key is among those that are taken."""
    endings = chain([""], (f" ({number})" for number in count(2)))
    numbered = (wanted[: longest - len(ending)].rstrip() + ending for ending in endings)
    return next(name for name in numbered if key(name) not in taken)


def names(text: str) -> list[str]:
    """Return the key of every link, in order of first mention, or raise `TooLarge`."""
    return list(dict.fromkeys(key(each.info) for each in _leaves(text) if each.type == "name"))


def pictures(text: str) -> set[str]:
    """Return the name of every uploaded picture that a text holds."""
    return {found[1] for found in PICTURE.finditer(text)}


def plain(text: str) -> str:
    """Return the words of some Markdown, on one line and with no markup."""
    try:
        leaves = list(_leaves(text))
    except TooLarge:
        return " ".join(text.split())
    pieces = []
    for token in leaves:
        if token.content:
            pieces.append(token.content)
        elif token.block or token.type.endswith("break"):
            pieces.append(" ")
    return " ".join("".join(pieces).split())


def html(text: str, anchor: Anchor) -> SafeString:
    """Return Markdown as safe HTML. A text that is too large is shown as it was typed."""
    try:
        tokens = _parse(text)
    except TooLarge as why:
        return render_to_string("journal/markup.html#too-large", {"why": why, "text": text})
    for token in tokens:
        if token.type.startswith("heading"):  # The page has its own h1.
            token.tag = "h2" if token.tag in ("h1", "h2") else "h3"
    markup = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {"anchor": anchor})
    return mark_safe(nh3.clean(markup, attributes=ATTRIBUTES))


def links_only(text: str, anchor: Anchor) -> SafeString:
    """Return plain text as safe HTML, in which only links and line breaks become markup."""
    pieces = LINK.split(text)
    markup: str = linebreaksbr(pieces[0])
    for name, words, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        markup += anchor(name.strip(), (words or "").strip() or name) + linebreaksbr(after)
    return mark_safe(markup)


def _parse(text: str) -> list[Token]:
    """Return the text's tokens, or raise `TooLarge`."""
    # In a row of a table, the bar inside a link would end its cell.
    tokens = MARKDOWN.parse(ROW.sub(lambda row: BAR_IN_A_LINK.sub(r"\1\\|", row[0]), text))
    # An address that is defined once is written out again for each use.
    attributes = (each.attrs.values() for token in tokens for each in token.children or [])
    if sum(len(str(value)) for values in attributes for value in values) > MOST_ADDRESS_CHARACTERS:
        raise TooLarge(
            f"The addresses of these links come to over {MOST_ADDRESS_CHARACTERS:,} characters. "
            "Use fewer or shorter ones."
        )
    return tokens


def _leaves(text: str) -> Iterator[Token]:
    """Yield the text's innermost tokens, in reading order."""
    for token in _parse(text):
        yield from token.children or [token]


def _read_link(state: StateInline, silent: bool) -> bool:
    """Parse a `[[name]]` or a `[[name|words]]` at the parser's position, if one is there."""
    found = LINK.match(state.src, state.pos, state.posMax)
    if not (found and (name := found[1].strip())):
        return False
    if not silent:
        token = state.push("name", "", 0)
        token.info = name
        token.content = (found[2] or "").strip() or name
    state.pos = found.end()
    return True


def _read_picture(state: StateInline, silent: bool) -> bool:
    """Parse a `![[name]]` or a `![[name|words]]` that has the name of an upload."""
    start = state.pos + state.src.startswith("!", state.pos)
    if not (found := PICTURE.match(state.src, start, state.posMax)):
        return False
    if not silent:
        token = state.push("picture", "", 0)
        token.info = found[1]
        token.content = (found[2] or "").strip()
    state.pos = found.end()
    return True


def _read_image(state: StateInline, silent: bool) -> bool:
    """Read an image as a link, which shows its address if it has no words."""
    if not state.src.startswith("![", state.pos) or LINK.match(state.src, state.pos + 1):
        return False
    state.pos += 1
    if not link(state, silent):
        state.pos -= 1
        return False
    if not silent and state.tokens[-2].type == "link_open":
        address = str(state.tokens[-2].attrs["href"])
        state.tokens.insert(-1, Token("text", "", 0, content=address))
        state.tokens_meta.insert(-1, None)
    return True


def _read_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a table within the limits, since each short row is padded to the heading's width."""
    bars = state.src[state.bMarks[start] : state.eMarks[start]].count("|")
    if bars > MOST_COLUMNS + 1 or not table(state, start, end, True):
        return False
    if silent:
        return True
    room = state.env.get("room for cells", MOST_CELLS)
    first_token = len(state.tokens)
    one_row_too_many = room // max(1, bars - 1) + 1
    table(state, start, min(end, start + 2 + one_row_too_many), False)
    room -= sum(token.type == "td_open" for token in state.tokens[first_token:])
    if room < 0:
        raise TooLarge(f"These tables have over {MOST_CELLS:,} cells. Split them between notes.")
    state.env["room for cells"] = room
    return True


def _unless_too_deep(
    read: Callable[[StateBlock, int, int, bool], bool],
    state: StateBlock,
    start: int,
    end: int,
    silent: bool,
) -> bool:
    """Leave a list or quote that is nested too deeply as text. The parser would drop it."""
    return (silent or state.level < MOST_NESTING) and read(state, start, end, silent)


def _show_link(_: Any, tokens: list[Token], at: int, __: Any, env: dict[str, Anchor]) -> str:
    """Return the HTML for a `[[name]]`, as the caller's `anchor` makes it."""
    return env["anchor"](tokens[at].info, tokens[at].content)


MARKDOWN = MarkdownIt("js-default", {"breaks": True, "maxNesting": MOST_NESTING + 3}).disable(
    "image"
)
MARKDOWN.inline.ruler.before("link", "picture", _read_picture)
MARKDOWN.inline.ruler.before("link", "name", _read_link)
MARKDOWN.inline.ruler.before("link", "image as link", _read_image)
MARKDOWN.block.ruler.at(
    "list", partial(_unless_too_deep, list_block), {"alt": ["paragraph", "reference", "blockquote"]}
)
MARKDOWN.block.ruler.at(
    "blockquote",
    partial(_unless_too_deep, blockquote),
    {"alt": ["paragraph", "reference", "blockquote", "list"]},
)
MARKDOWN.block.ruler.at("table", _read_table, {"alt": ["paragraph", "reference"]})
MARKDOWN.add_render_rule("name", _show_link)
MARKDOWN.add_render_rule("picture", _show_link)
