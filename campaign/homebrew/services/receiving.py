"""Taking in the entries that a file carries, whether it is a pack or a character."""

from collections.abc import Collection, Sequence

from campaign.core.export.error_locations import locating_faults
from campaign.crews.models import Member
from campaign.homebrew.files import EntryInFile
from campaign.homebrew.hooks import Impact
from campaign.homebrew.models import ACCEPTED, OwnEntry, State
from campaign.homebrew.services.editions import name_key, put_in_force
from rules.errors import Conflict, Invalid
from rules.homebrew.changes import BadAddition
from rules.parsing import parse


def read_entries(sent: Sequence[EntryInFile], source: str, by: Member) -> list[OwnEntry]:
    """Return a file's entries, unsaved, or refuse with the place of the first that is wrong.

    One whose name another of the campaign's has is named after its `source` too.
    """
    campaign = by.campaign
    kinds = campaign.rules.homebrew_kinds
    keys = {each.key for each in sent}
    here = {each.key: each for each in campaign.own_entries.accepted()}
    taken = {name_key(each): key for key, each in here.items()}
    entries: dict[str, OwnEntry] = {}
    for number, each in enumerate(sent, 1):
        with locating_faults("entries", number):
            if each.kind not in kinds:
                raise Invalid(f"This game has no kind of entry called “{each.kind}”.")
            if each.key in entries or (each.key in here and here[each.key].kind != each.kind):
                raise Invalid("Another entry has its key.")
            entry = entries[each.key] = OwnEntry(
                campaign=campaign,
                key=each.key,
                kind=each.kind,
                details=parse(kinds[each.kind], each.details).as_json(),
                state=State.RETIRED if each.retired else State.ACTIVE,
                is_secret=each.secret,
                author=by,
            )
            if missing := entry.keys_named - keys - here.keys():
                raise Invalid(f"{entry} needs “{min(missing)}”, which the file does not have.")
        name = entry.name
        for more in ("", *(f" {copy}" for copy in range(2, 99))):
            if taken.setdefault(name_key(entry), entry.key) == entry.key:
                break
            entry.details["name"] = f"{name[:50]} ({source[:24]}{more})"
    return list(entries.values())


def take_in(
    changed: Collection[OwnEntry], sent: Sequence[EntryInFile], by: Member, seen: str | None = None
) -> list[Impact]:
    """Put these of a file's entries in force, as `put_in_force` does. Call inside locked()."""
    proposals = by.campaign.own_entries.exclude(state__in=ACCEPTED)
    if proposals.filter(key__in=[each.key for each in changed]).exists():
        raise Conflict("One of the file's entries is a proposal here. Accept or delete that first.")
    try:
        return put_in_force(changed, by=by, seen=seen)
    except BadAddition as error:
        with locating_faults("entries", [each.key for each in sent].index(error.key) + 1):
            raise
