"""The parts of a note's file that are Obsidian's own: front matter, comments, links, callouts."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

import yaml

LONGEST_FRONT_MATTER = 4_000
GM_PART = "\n\n%% Secret part\n"
"""What comes before a note's secret part, which a file holds as its last comment."""

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
CODE = r"(?P<code>^```(?s:.*?)(?:^```|\Z)|^~~~(?s:.*?)(?:^~~~|\Z)|`[^`\n]{1,500}`)"
COMMENT = re.compile(
    CODE
    + r"|%%(?P<note>(?s:.*?))(?:%%|\Z)|<!--(?P<html>(?s:.*?))(?:-->|\Z)"
    + r"|(?P<callout>^> ?\[!(?i:secret|spoiler|gm|dm)(?i:s|-[\w-]{1,30})?\].*(?:\n>.*)*)",
    re.MULTILINE,
)
LINK = re.compile(
    CODE
    + r"|(?<!\\)(?P<embed>!?)(?:"
    + r"\[\[(?P<name>[^\[\]|\n]{1,300}?)(?:(?P<bar>\\?\|)(?P<words>[^\[\]\n]{0,300}))?\]\]"
    + r"|\[(?P<text>[^\[\]\n]{0,300})\]\(<?(?P<path>[^()<>:\n]{1,300})>?\))",
    re.MULTILINE,
)
CALLOUT = re.compile(r"^((?:> ?){1,9})\[!([\w-]{1,40})\][+-]? *(.*)", re.MULTILINE)
BLOCK_ID = re.compile(r" \^[a-zA-Z0-9-]{4,40}$", re.MULTILINE)
UNSAFE_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|#^\[\]]')


class Property(NamedTuple):
    """One key of the front matter."""

    values: list[str]
    source: str
    """As it was typed."""


class Written(NamedTuple):
    """A link or an embed in either of Obsidian's spellings."""

    name: str
    words: str
    is_embed: bool
    is_wikilink: bool
    bar: str
    """What came before its words. In a table, that has a backslash."""


def file_name(title: str) -> str:
    """Return a title as a name that any system allows a file, and Obsidian a link."""
    safe = " ".join(UNSAFE_IN_A_FILE_NAME.sub(" ", title).split())
    return safe.encode()[:200].decode(errors="ignore").strip(". ") or "Untitled"


def split_front_matter(text: str) -> tuple[dict[str, Property], str]:
    """Return a file's properties by lower-case name, and the text after them.

    Front matter that cannot be read is one property, with no name.
    """
    if not (found := FRONT_MATTER.match(text)):
        return {}, text
    source = found[1]
    rest = text[found.end() :]
    unread = {"": Property([], source.strip())}
    if len(source) > LONGEST_FRONT_MATTER:
        return unread, rest
    try:
        root = yaml.compose(source, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return unread, rest
    if not isinstance(root, yaml.MappingNode):  # It is text between two rules, or nothing.
        return {}, text if root else rest
    starts = [key.start_mark.index for key, _ in root.value]
    return {
        key.value.lower(): Property(_scalars(value), source[start:end].strip())
        for (key, value), start, end in zip(root.value, starts, [*starts[1:], None], strict=False)
        if isinstance(key, yaml.ScalarNode)
    }, rest


def _scalars(node: yaml.Node) -> list[str]:
    """Return a value, or the items of a list, as text."""
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    return [each.value for each in items if isinstance(each, yaml.ScalarNode) and each.value]


def join_parts(body: str, gm_part: str) -> str:
    """Return a note's text, with its secret part as a comment and any like marks escaped."""
    body, gm_part = (re.sub("%(?=%)|<(?=!--)", r"\g<0>\\", each) for each in (body, gm_part))
    return f"{body}{GM_PART}{gm_part}\n%%\n" if gm_part else f"{body}\n"


def split_parts(text: str) -> tuple[str, list[str]]:
    """Return a text without its comments and secret callouts, and then those."""
    comments = []

    def take_out(found: re.Match[str]) -> str:
        comments.append(found["note"] or found["html"] or found["callout"] or "")
        return found["code"] or ""

    text, _, ending = text.partition(GM_PART)
    gm_part, _, after = ending.partition("%%")
    body = COMMENT.sub(take_out, text + after)
    body, *secrets = (
        re.sub(r"(?<=%)\\(?=%)|(?<=<)\\(?=!--)", "", each).strip("\n").rstrip()
        for each in (body, *map(str.strip, comments), gm_part)
    )
    return body, [each for each in secrets if each]


def plain_markdown(text: str) -> str:
    """Return the text with each callout as a quote under a bold title, and with no block ids."""
    text = CALLOUT.sub(lambda it: f"{it[1]}**{it[3].strip() or it[2].capitalize()}**", text)
    return BLOCK_ID.sub("", text)


def rewrite_links(text: str, rewrite: Callable[[Written], str | None]) -> str:
    """Replace each link and embed that is not in code. None leaves one as it was."""

    def replace(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        name = found["name"] or unquote(found["path"])
        words = found["words"] or found["text"] or ""
        flags = (bool(found["embed"]), bool(found["name"]))
        new = rewrite(Written(name.strip(), words.strip(), *flags, found["bar"] or "|"))
        return found[0] if new is None else new

    return LINK.sub(replace, text)


def wikilink(name: str, words: str, bar: str = "|") -> str:
    """Return a link, with its words only if they say something other than its name."""
    return f"[[{name}]]" if words in ("", name) else f"[[{name}{bar}{words}]]"
