"""The relationship map, as one member sees it.

What the players see is laid out first, from nothing else. A GM's secrets are then fitted around
that, so both have the same map, and no gap or position in the players' tells of a secret.
"""

from collections import Counter
from typing import NamedTuple

from campaign.crews.models import Member, Role
from campaign.story.map_layout import Places, lay_out
from campaign.story.selectors.ties import Line, Thing, all_lines

MOST_DRAWN = 100
"""Of the things that players see, and as many again of those that they do not."""


class Node(NamedTuple):
    thing: Thing
    x: int
    y: int
    is_public: bool
    """It is on the players' map too."""


class Map(NamedTuple):
    nodes: list[Node]
    drawn: list[Line]
    lines: list[Line]
    """Those that are drawn, and any for which there was no room."""


def map_for(reader: Member) -> Map:
    """Return every tie that the reader sees, with a place for each of their ends."""
    lines = all_lines(reader)
    pins = reader.campaign.pins.exclude(x=None).exclude(y=None)
    saved = {pin.key: (complex(pin.x or 0, pin.y or 0), pin.is_placed_by_secrets) for pin in pins}
    public = _place(
        [line for line in lines if not line.is_secret],
        {key: at for key, (at, by_secrets) in saved.items() if not by_secrets},
        {},
    )
    places = public
    if reader.is_gm:
        places = _place(lines, {key: at for key, (at, _) in saved.items()}, public)
    things = {thing.key: thing for line in lines for thing in (line.source, line.target)}
    nodes = [
        Node(things[key], int(at.real), int(at.imag), key in public) for key, at in places.items()
    ]
    drawn = [line for line in lines if {line.source.key, line.target.key} <= places.keys()]
    return Map(sorted(nodes, key=lambda node: node.thing.name.casefold()), drawn, lines)


def as_a_player(gm: Member) -> Member:
    """Return an unsaved player in the GM's campaign, to see what any player would."""
    return Member(campaign=gm.campaign, role=Role.PLAYER)


def _place(lines: list[Line], saved: Places, placed: Places) -> Places:
    """Add the ends of these lines to what is `placed`. If there are too many, the most tied win."""
    edges = [(line.source.key, line.target.key) for line in lines]
    ends = Counter(key for edge in edges for key in edge if key not in placed)
    chosen = [key for key, _ in ends.most_common(MOST_DRAWN)]
    room = {*chosen, *placed}
    fixed = {key: saved[key] for key in chosen if key in saved} | placed
    return lay_out([edge for edge in edges if room.issuperset(edge)], fixed)
