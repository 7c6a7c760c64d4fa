"""Keeping what people typed as text, wherever it is sent."""

import re

MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=\S)|^-|(?<=\d)\.(?= )")


def one_line(text: str) -> str:
    """Return the text with each run of spaces and control characters made one space."""
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", text).strip()


def escape_markdown(text: str) -> str:
    """Return text that Discord shows as typed: no styles, lists, links, mentions or emoji codes."""
    return MARKDOWN.sub(r"\\\g<0>", one_line(text))
