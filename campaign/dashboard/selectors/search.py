"""Searching whatever the apps have registered in `core.search`.

Matching is done in Python, because SQLite folds the case of ASCII alone.
"""

from dataclasses import dataclass
from typing import NamedTuple

from campaign.core.search_registry import Findable, searchable, sources_by_group
from campaign.crews.models import Member
from campaign.dashboard.selectors.snippets import Snippet, excerpt
from rules.catalogue import respelt
from rules.errors import Fault, Invalid

LONGEST_QUERY = 100
MOST_HITS = 6
MOST_HITS_IN_ONE_GROUP = 100


class Hit(NamedTuple):
    title: str
    detail: str
    snippet: Snippet
    url: str


@dataclass(frozen=True)
class GroupOfHits:
    key: str
    title: str
    count: int
    hits: list[Hit]


def group_keys() -> list[str]:
    """Return the keys of the groups that a search can be limited to."""
    return [group.key for group in sources_by_group()]


def find(me: Member, query: str, only: str = "") -> list[GroupOfHits]:
    """Return what has every word of the query, in groups, with matches in a name first.

    With the key of a group as `only`, it searches that group alone, and returns more of it.
    """
    if len(query) > LONGEST_QUERY:
        raise Invalid(Fault("q", f"A search has at most {LONGEST_QUERY} characters."))
    if only and only not in group_keys():
        raise Invalid(Fault("in", f"Search in one of these: {', '.join(group_keys())}."))
    if not (terms := respelt(query).split()):
        return []
    most = MOST_HITS_IN_ONE_GROUP if only else MOST_HITS
    results = []
    for group, sources in sources_by_group().items():
        if only not in ("", group.key):
            continue
        found = [each for source in sources for each in source(me) if each.entry.matches(query)]
        found.sort(key=lambda each: not searchable(each.entry.name).matches(query))
        if found:
            hits = [_as_hit(each, terms) for each in found[:most]]
            results.append(GroupOfHits(group.key, group.title, len(found), hits))
    return results


def _as_hit(found: Findable, terms: list[str]) -> Hit:
    text = found.to_plain_text(excerpt(found.entry.summary, terms))
    return Hit(found.entry.name, found.detail, Snippet.of(text, terms), found.address())
