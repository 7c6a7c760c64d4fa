"""Importing a pack, or a newer version of one: all of it, or none."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from django.db import models

from campaign.core.export.error_locations import locating_faults
from campaign.crews.lock import locked, trying_out
from campaign.crews.models import Member
from campaign.homebrew.files import as_in_file, read_file
from campaign.homebrew.hooks import Impact, packables_of
from campaign.homebrew.models import OwnEntry, Pack
from campaign.homebrew.pack_file import Contents, PackFile
from campaign.homebrew.selectors.editing import differences
from campaign.homebrew.selectors.uses import require_free_to_change
from campaign.homebrew.services.publishing import new_pack
from campaign.homebrew.services.receiving import read_entries, take_in
from rules.errors import Conflict, Invalid
from rules.parsing import Json, folded


class Fate(models.TextChoices):
    """What an import does with one thing in a pack."""

    NEW = "new"
    RENAMED = "renamed", "New, under another name, since you have one of its name"
    UPDATED = "updated"
    SAME = "same", "Already here"
    KEPT = "kept", "Changed here and not in the pack, so yours stays"
    CLASH = "clash", "Differs from yours"


@dataclass(frozen=True)
class Line:
    """One thing in a pack, with what importing does to it."""

    id: str
    """An entry's key, or else the sort of thing and its name, as in `enemies/Space Rat`."""
    sort: str
    name: str
    fate: Fate
    is_taken: bool
    differences: Sequence[tuple[str, str, str]] = ()
    """For an entry that is already here: each field that differs, with ours and the pack's."""


@dataclass(frozen=True)
class Report:
    pack: Pack
    earlier_version: int
    """0 for a pack that is new here."""
    lines: list[Line]
    impacts: list[Impact]

    @property
    def fingerprint(self) -> str:
        """A digest of it, by which the GM agrees to exactly what was shown."""
        fates = [(line.id, line.fate.value) for line in self.lines]
        return sha256(repr((fates, self.impacts)).encode()).hexdigest()


def preview(*, file: bytes, by: Member, take: Collection[str] = ()) -> Report:
    """Return what importing a pack would do, or refuse it as importing would. Nothing is kept."""
    by.require_gm()
    with trying_out(by.campaign):
        return import_pack(file=file, take=take, by=by)


def import_pack(
    *, file: bytes, by: Member, take: Collection[str] = (), seen: str | None = None
) -> Report:
    """Import a pack. Where it clashes, the campaign's own stays unless its line's id is in `take`.

    `seen` is the fingerprint of the preview that a page showed, and any other outcome is refused.
    """
    by.require_gm()
    sent = read_file(file, "pack", PackFile, by.campaign)
    with locked(by.campaign) as campaign:
        label = sent.pack
        pack = campaign.packs.filter(uid=label.id).first() or new_pack(campaign, label.id)
        if label.version < pack.version:
            raise Conflict(
                f"That is version {label.version} of {pack}, and you have {pack.version}."
            )
        earlier = Contents.model_validate(pack.contents)
        entries = read_entries(sent.entries, label.name, by)
        contents = {
            "entries": [as_in_file(each).as_json() for each in entries],
            "things": sent.things,
        }
        lines, changed = _sort_entries(entries, sent, earlier, take, by)
        impacts = take_in(changed, sent.entries, by)
        lines += _take_things(sent, earlier, take, by)
        report = Report(pack, pack.version, lines, impacts)
        if seen not in (None, report.fingerprint):
            raise Conflict("That changes more than the last page showed. Look it over again.")
        pack.name = label.name
        pack.version = label.version
        pack.contents = contents
        pack.save()
        return report


def _fate(theirs: Json, mine: Json | None, earlier: Json | None) -> Fate:
    """Compare a pack's thing with the campaign's, and with what the pack's last version had."""
    if mine is None:
        return Fate.NEW
    if mine == theirs:
        return Fate.SAME
    if mine == earlier:
        return Fate.UPDATED
    return Fate.KEPT if theirs == earlier else Fate.CLASH


def _line(id: str, sort: str, name: str, fate: Fate, take: Collection[str]) -> Line:
    """Return a report's line. What is new or updated is taken, and a clash only if chosen."""
    is_wanted = fate in (Fate.NEW, Fate.RENAMED, Fate.UPDATED)
    return Line(id, sort, name, fate, is_wanted or (fate != Fate.SAME and id in take))


def _sort_entries(
    entries: list[OwnEntry], sent: PackFile, earlier: Contents, take: Collection[str], by: Member
) -> tuple[list[Line], list[OwnEntry]]:
    """Return a line for each entry, and those to save. One already here keeps its secrecy."""
    here = {each.key: each for each in by.campaign.own_entries.accepted()}
    before = {each.key: each.details for each in earlier.entries}
    names = {each.key: each.name for each in (*entries, *here.values())}
    lines = []
    changed = []
    for number, (entry, as_sent) in enumerate(zip(entries, sent.entries, strict=True), 1):
        mine = here.get(entry.key)
        fate = _fate(
            entry.details, mine.definition.as_json() if mine else None, before.get(entry.key)
        )
        if fate == Fate.NEW and entry.name != " ".join(as_sent.details["name"].split()):
            fate = Fate.RENAMED
        line = _line(entry.key, entry.shape.label, entry.name, fate, take)
        lines.append(replace(line, differences=differences(mine, entry, names)) if mine else line)
        if lines[-1].is_taken and mine:
            with locating_faults("entries", number):
                require_free_to_change(mine, entry.details)
            mine.details = entry.details
            mine.version += 1
        if lines[-1].is_taken:
            changed.append(mine or entry)
    return lines, changed


def _take_things(
    sent: PackFile, earlier: Contents, take: Collection[str], by: Member
) -> Iterator[Line]:
    """Save the pack's enemies, designs and so on, and yield a line for each."""
    packables = packables_of(by.campaign)
    for key, things in sent.things.items():
        if key not in packables:
            raise Invalid(f"things › {key}: A pack of this game can hold {', '.join(packables)}.")
        packable = packables[key]
        here = {folded(name): data for name, data in packable.read(by.campaign).items()}
        for name, data in things.items():
            fate = _fate(data, here.get(folded(name)), earlier.things.get(key, {}).get(name))
            line = _line(f"{key}/{name}", packable.title, name, fate, take)
            if line.is_taken:
                with locating_faults(key, field=name):
                    packable.save(name, data, by)
            yield line
