"""Cutting out the words around a search's match."""

from bisect import bisect_left
from dataclasses import dataclass

from rules.catalogue import respelt

BEFORE = 50

AFTER = 110

STRIDE = 100
"""How closely a match is found in a long text, before the words around it are cut out."""


@dataclass(frozen=True)
class Snippet:
    """A few words of a text, with a search's match between them."""

    before: str
    match: str
    after: str

    def __str__(self) -> str:
        return self.before + self.match + self.after

    @classmethod
    def of(cls, text: str, terms: list[str]) -> "Snippet":
        """Return the words around the first term that is in the text, or else its opening."""
        text = " ".join(text.split())
        folded = respelt(text)
        term = _first_found(terms, folded)
        start = _place_in(text, folded.find(term))
        end = _place_in(text, folded.find(term) + len(term))
        before = text[:start]
        after = text[end:]
        if len(before) > BEFORE:
            before = "…" + before[-BEFORE:].split(" ", 1)[-1]
        if len(after) > AFTER:
            after = after[:AFTER].rsplit(" ", 1)[0] + "…"
        return cls(before, text[start:end], after)


def _place_in(text: str, place_when_folded: int) -> int:
    """Return where a place in the folded text is in the text itself. Folding turns ß into ss."""
    return bisect_left(range(len(text)), place_when_folded, key=lambda at: len(respelt(text[:at])))


def _first_found(terms: list[str], folded: str) -> str:
    """Return the first term that is in the text, perhaps as a singular, or else nothing."""
    stems = (stem for term in terms for stem in (term, term.removesuffix("s")))
    return next((stem for stem in stems if stem and stem in folded), "")


def excerpt(text: str, terms: list[str]) -> str:
    """Cut out enough of a long text for its snippet, so that the rest need not be parsed."""
    folded = respelt(text)
    to_go = folded.find(_first_found(terms, folded))
    at = 0
    while to_go > STRIDE and at < len(text):
        to_go -= len(respelt(text[at : at + STRIDE]))
        at += STRIDE
    start = max(0, at - 2 * BEFORE)
    end = at + STRIDE + 2 * AFTER
    opening = "…" if start else ""
    ending = "…" if end < len(text) else ""
    return opening + text[start:end] + ending
