"""Making a pack of some of a campaign's content, and later versions of it."""

import json
from collections.abc import Collection, Mapping
from uuid import uuid4

from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.homebrew import files
from campaign.homebrew.hooks import packables_of
from campaign.homebrew.models import Pack
from campaign.homebrew.pack_file import file_of
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.parsing import Json

MOST_PACKS = 50


def publish(
    *,
    name: str,
    entries: Collection[str] = (),
    things: Mapping[str, Collection[str]] = {},
    by: Member,
    pack: Pack | None = None,
) -> Pack:
    """Put entries, by key, and other things, by name, in a pack with all that they need.

    Without a `pack`, it is the next version of any of the campaign's own that has this name.
    """
    by.require_gm()
    with locked(by.campaign, pack) as campaign:
        own = campaign.packs.filter(is_own=True)
        pack = pack or own.filter(name=name).first() or new_pack(campaign, uuid4().hex, is_own=True)
        contents = _contents(campaign, entries, things)
        if (name, contents) != (pack.name, pack.contents):
            pack.name = name
            pack.contents = contents
            pack.version += 1
        if len(json.dumps(file_of(pack))) > files.MOST_BYTES:
            raise Invalid(f"{files.TOO_LARGE} Make two packs of this.")
        pack.save()
        return pack


def new_pack(campaign: Campaign, uid: str, is_own: bool = False) -> Pack:
    """Return an unsaved pack, or refuse if the campaign has too many. Call inside locked()."""
    if campaign.packs.count() >= MOST_PACKS:
        raise Conflict(f"A campaign keeps track of at most {MOST_PACKS} packs. Forget one first.")
    return Pack(campaign=campaign, uid=uid, is_own=is_own)


def _contents(
    campaign: Campaign, entries: Collection[str], things: Mapping[str, Collection[str]]
) -> Json:
    """Return what goes in a pack: the chosen things, and every entry that they need."""
    packables = packables_of(campaign)
    if things.keys() - packables.keys():
        raise Invalid(Fault("things", f"A pack of this game can hold {', '.join(packables)}."))
    packed = {}
    for key, names in things.items():
        held = packables[key].read(campaign)
        refuse(Fault("things", f"There is no “{each}” now.") for each in {*names} - held.keys())
        if names:
            packed[key] = {name: data for name, data in held.items() if name in names}
    found = files.entries_for(campaign, packed, entries)
    if {*entries} - {each["key"] for each in found}:
        raise Invalid(Fault("entries", "One of those entries is not in this campaign now."))
    if not (found or packed):
        raise Invalid("Choose something to put in it.")
    return {"entries": found, "things": packed}


def forget(*, pack: Pack, by: Member) -> None:
    """Stop keeping track of a pack. What it brought stays."""
    by.require_gm()
    with locked(by.campaign, pack):
        pack.delete()
