"""Adding, changing, accepting, retiring and deleting one entry."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import log, notify, withdraw
from campaign.homebrew.models import OwnEntry, State, new_key
from campaign.homebrew.selectors.editing import as_stored
from campaign.homebrew.selectors.trials import rules_with
from campaign.homebrew.selectors.uses import is_in_use, require_free_to_change
from campaign.homebrew.services.editions import put_in_force, require_sound
from rules.errors import Conflict, Invalid
from rules.homebrew.definitions import Definition
from rules.parsing import Json, parse
from rules.wording import with_article

MOST_PROPOSALS = 20
"""That one player has waiting or sent back."""


def drafted(shape: type[Definition], details: Json, by: Member) -> OwnEntry:
    """Return an unsaved entry with these details, or raise `Invalid`. A player's is a proposal."""
    return OwnEntry(
        campaign=by.campaign,
        key=new_key(),
        kind=shape.kind,
        details=_tidied(shape, details, by),
        state=State.ACTIVE if by.is_gm else State.PROPOSED,
        author=by,
    )


def redraft(entry: OwnEntry, changes: Json, by: Member) -> None:
    """Change some of an entry's details without saving it, or raise `Invalid`."""
    details = entry.details | changes
    if entry.keys_named and entry.details.get("effects") and isinstance(details["effects"], str):
        details["effects"] = as_stored(entry, details["effects"], by)
    after = _tidied(entry.shape, details, by)
    require_free_to_change(entry, after)
    entry.details = after


def _tidied(shape: type[Definition], details: Json, by: Member) -> Json:
    return parse(shape, details).tidied(by.rules.content).as_json()


def add(*, shape: type[Definition], details: Json, is_secret: bool = False, by: Member) -> OwnEntry:
    """Add an entry to the campaign or, from a player, propose it."""
    if is_secret:
        by.require_gm()
    with locked(by.campaign) as campaign:
        entry = drafted(shape, details, by)
        entry.is_secret = is_secret
        if by.is_gm:
            put_in_force([entry], by=by)
            _announce(entry, "New homebrew", by)
            return entry
        waiting = campaign.own_entries.filter(author=by, state__in=[State.PROPOSED, State.DECLINED])
        if waiting.count() >= MOST_PROPOSALS:
            raise Conflict(f"You have {MOST_PROPOSALS} proposals already. Withdraw one first.")
        _propose(entry, by)
        return entry


def edit(
    *,
    entry: OwnEntry,
    changes: Json,
    by: Member,
    based_on: int | None = None,
    seen: str | None = None,
) -> OwnEntry:
    """Change some of an entry's details. Nothing that was bought with it is repriced.

    `based_on` is the version that the editor started from, and `seen` is as for `put_in_force`.
    """
    with locked(by.campaign, entry):
        entry.require_control(by)
        _require_version(entry, based_on)
        before = entry.details
        redraft(entry, changes, by)
        is_resent = entry.state == State.DECLINED and not by.is_gm
        if entry.details == before and not is_resent:
            return entry
        entry.version += 1
        if entry.is_accepted:
            put_in_force([entry], by=by, seen=seen)
            _announce(entry, "Homebrew changed", by)
        else:
            _propose(entry, by)
        return entry


def _require_version(entry: OwnEntry, version: int | None) -> None:
    if version not in (None, entry.version):
        raise Conflict(f"{entry} has changed since this page was opened. Look at it again.")


def _propose(entry: OwnEntry, by: Member) -> None:
    """Save a proposal, and tell the GMs if it is newly theirs to answer."""
    campaign = by.campaign
    is_news = not entry.pk or entry.state == State.DECLINED
    open_keys = {each.key for each in campaign.own_entries.seen_by(by).accepted()}
    if entry.keys_named - open_keys:
        raise Invalid("It names homebrew that this campaign does not offer.")
    require_sound(campaign, [entry])
    rules_with(campaign, [entry])
    if not by.is_gm:
        entry.state = State.PROPOSED
    entry.save()
    for gm in campaign.members.gms() if is_news and not by.is_gm else ():
        said = f"{by} proposes {with_article(entry.shape.label.lower())}: {entry}."
        notify(gm.pk, said, entry.get_absolute_url())


def accept(*, entry: OwnEntry, by: Member, version: int | None = None) -> OwnEntry:
    """Make a proposal part of the rules, if it is still the `version` that the GM read."""
    by.require_gm()
    with locked(by.campaign, entry):
        if entry.is_accepted:
            raise Conflict(f"{entry} is already accepted.")
        _require_version(entry, version)
        entry.state = State.ACTIVE
        put_in_force([entry], by=by)
        _announce(entry, "New homebrew", by)
        withdraw(by.campaign_id, entry.get_absolute_url())
        notify(entry.author_id, f"{by} accepted {entry}.", entry.get_absolute_url())
        return entry


def decline(*, entry: OwnEntry, by: Member, reason: str = "") -> OwnEntry:
    """Send a proposal back to its author, who can change it and send it again."""
    by.require_gm()
    with locked(by.campaign, entry):
        if entry.state != State.PROPOSED:
            raise Conflict(f"{entry} is not waiting for an answer.")
        entry.state = State.DECLINED
        entry.save()
        withdraw(by.campaign_id, entry.get_absolute_url())
        said = f"{by} sent {entry} back: {reason}" if reason else f"{by} sent {entry} back."
        notify(entry.author_id, said, entry.get_absolute_url())
        return entry


def set_offer(
    *, entry: OwnEntry, by: Member, is_secret: bool | None = None, is_retired: bool | None = None
) -> OwnEntry:
    """Hide or reveal an entry, or retire it or bring it back. Whoever has it keeps it."""
    by.require_gm()
    with locked(by.campaign, entry):
        if not entry.is_accepted:
            raise Conflict(f"{entry} is only a proposal. Accept it first.")
        was_open = entry.is_open
        if is_secret is not None:
            entry.is_secret = is_secret
        if is_retired is not None:
            entry.state = State.RETIRED if is_retired else State.ACTIVE
        put_in_force([entry], by=by)
        if not was_open:
            _announce(entry, "Now on offer", by)
        elif not entry.is_open:
            log(by.campaign, f"No longer on offer: {entry}.", by)
        return entry


def delete(*, entry: OwnEntry, by: Member) -> None:
    """Delete a proposal, or an entry that nothing has ever used."""
    with locked(by.campaign, entry):
        entry.require_control(by)
        if entry.is_accepted and is_in_use(entry):
            raise Conflict(f"{entry} is in use, so it cannot be deleted. Retire it instead.")
        withdraw(by.campaign_id, entry.get_absolute_url())
        entry.delete()
        if entry.is_accepted:
            put_in_force([], by=by)


def _announce(entry: OwnEntry, news: str, by: Member) -> None:
    """Log some news about an entry, unless it is one that players do not know."""
    if entry.is_open:
        log(by.campaign, f"{news}: {entry} ({entry.shape.label.lower()}).", by)
