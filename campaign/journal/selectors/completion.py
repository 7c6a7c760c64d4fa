"""The names to offer after someone types `[[`."""

from typing import NamedTuple

from campaign.crews.models import Member
from campaign.journal import markdown
from campaign.journal.selectors.link_targets import Directory, Tie
from rules.catalogue import respelt

MOST_OFFERED = 6
LABELS = {"fateship": "Starship", "item": "Gear or ship", "session": "Note"}


class Offer(NamedTuple):
    name: str
    label: str
    is_secret: bool


def offers(typed: str, reader: Member) -> list[Offer]:
    """Return the names that hold every typed word, with those that start so coming first."""
    directory = Directory(reader)
    start = respelt(typed).strip()
    found: dict[str, Offer] = {}
    for target, name in directory.names_and_aliases:
        can_be_linked = not set(name) & set("[]|")
        if can_be_linked and all(word in respelt(name) for word in start.split()):
            found.setdefault(markdown.key(name), _offer(directory, target, name))
    ranked = sorted(found.values(), key=lambda each: not respelt(each.name).startswith(start))
    return ranked[:MOST_OFFERED]


def _offer(directory: Directory, target: Tie, name: str) -> Offer:
    """Describe a name by what it leads to, or an alias by its note's title."""
    field, pk = target
    if field != "note":
        return Offer(name, LABELS.get(field, field.title()), False)
    note = directory.notes[pk]
    label = LABELS.get(note.kind, note.kind.title()) if name == note.title else note.title
    return Offer(name, label, note.secret)
