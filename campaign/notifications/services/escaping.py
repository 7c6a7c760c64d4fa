"""Keeping what people typed as text, wherever it is sent."""

import re

MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=\S)|^-|(?<=\d)\.(?= )")


def one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", text).strip()


def without_markdown(text: str) -> str:
    """Discord shows this as typed: no styles, lists, links, mentions or emoji codes."""
    return MARKDOWN.sub(r"\\\g<0>", one_line(text))
