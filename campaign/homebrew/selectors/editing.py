"""What the editor starts from: an entry as it is, or a copy of another."""

from campaign.crews.models import Member
from campaign.homebrew.models import OwnEntry, State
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
    """Return the name of each entry that this member can type into another's effects, by key."""
    entries = me.campaign.own_entries.seen_by(me).filter(state=State.ACTIVE)
    return dict(entries.values_list("key", "details__name"))


def readable_details(own: OwnEntry, names: dict[str, str]) -> Json:
    """Return an entry's details, with these names in place of the keys in its effects."""
    details = own.definition.as_json()
    if effects := details.get("effects"):
        details["effects"] = HOMEBREW_KEY.sub(lambda key: names.get(key[0], key[0]), effects)
    return details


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
