"""What the editor starts from: an entry as it is, or a copy of another."""

from django.utils.text import Truncator

from campaign.crews.models import Member
from campaign.homebrew.models import OwnEntry
from rules.catalogue import HOMEBREW_KEY, Entry
from rules.errors import Fault, Invalid
from rules.homebrew.definitions import Definition
from rules.parsing import Json, folded


def shape_named(me: Member, kind: object) -> type[Definition]:
    """Return the game's definition for a kind of entry, or refuse a kind that it lacks."""
    kinds = me.rules.homebrew_kinds
    if (key := folded(str(kind)).replace(" ", "-")) not in kinds:
        raise Invalid(Fault("kind", f"This game's kinds of homebrew are {', '.join(kinds)}."))
    return kinds[key]


def names_seen_by(me: Member) -> dict[str, str]:
    """Return the name of each entry that another's effects can show to this member, by key."""
    entries = me.campaign.own_entries.accepted()
    shown = entries if me.is_gm else entries.filter(is_secret=False)
    return dict(shown.values_list("key", "details__name"))


def readable_details(own: OwnEntry, names: dict[str, str]) -> Json:
    """Return an entry's details, with these names in place of the keys in its effects."""
    details = own.definition.as_json()
    if effects := details.get("effects"):
        details["effects"] = _with_names(effects, names)
    return details


def _with_names(effects: str, names: dict[str, str]) -> str:
    return HOMEBREW_KEY.sub(lambda key: names.get(key[0], "(something secret)"), effects)


def as_stored(own: OwnEntry, effects: str, me: Member) -> str:
    """Return edited effects with the keys put back in each line that was left as it was.

    Such a line then still means the same entry, even one that is retired or shares its name.
    """
    names = names_seen_by(me)
    stored = {_with_names(line, names): line for line in own.details["effects"].splitlines()}
    return "\n".join(stored.get(line.strip(), line) for line in effects.splitlines())


def differences(
    ours: OwnEntry, theirs: OwnEntry, names: dict[str, str]
) -> list[tuple[str, str, str]]:
    """Return each field in which two versions differ, with the lines that only each has."""
    versions = [readable_details(each, names) for each in (ours, theirs)]
    found = []
    for name, field in ours.shape.model_fields.items():
        left, right = (_lines_in(each[name]) for each in versions)
        if left != right:
            found.append((field.title or name, _only_in(left, right), _only_in(right, left)))
    return found


def _lines_in(value: object) -> list[str]:
    if isinstance(value, bool):
        return ["Yes" if value else "No"]
    return [*map(str, value)] if isinstance(value, list) else str(value).splitlines()


def _only_in(lines: list[str], others: list[str]) -> str:
    return Truncator("; ".join(each for each in lines if each not in others)).chars(300)


def originals(me: Member, shape: type[Definition]) -> dict[str, Entry]:
    """Return the entries that a new one of this kind can be copied from, by key.

    A GM can also copy one of the book's that is hidden, to replace it.
    """
    found: dict[str, Entry] = {}
    for key in shape.catalogues:
        catalogue = me.rules.catalogues[key]
        for each in filter(shape.can_copy, catalogue.every_entry if me.is_gm else catalogue):
            found.setdefault(each.key, each)
    return found


def copy_of(me: Member, shape: type[Definition], key: str) -> Json:
    """Return the details of a new entry that starts as a copy of the one with this key."""
    if not (original := originals(me, shape).get(key)):
        raise Invalid(Fault("copy_of", f"There is no {shape.label.lower()} “{key[:80]}” to copy."))
    if original.is_homebrew:
        return readable_details(me.campaign.own_entries.get(key=key), names_seen_by(me))
    return shape.model_validate(shape.copy_of(original, me.rules.content)).as_json()
