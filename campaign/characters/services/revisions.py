"""Creating a character, and changing its build over time."""

from collections.abc import Iterator

from django.utils.text import Truncator

from campaign.characters import hooks
from campaign.characters.models import SHEET_RELATIONS, Character, Revision
from campaign.characters.selectors import gifts_lost, propose, propose_change
from campaign.characters.services.health import no_knockout
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.crews.news import log, notify
from campaign.ledger import services as ledger
from campaign.ledger.models import Account, Kind
from rules.errors import Conflict
from rules.money import MONEY, XP
from rules.parsing import Json

MOST_CHARACTERS = 100


def create(
    *,
    name: str,
    build: Json,
    by: Member,
    player: Member | None,
    rolls: Json | None = None,
    from_paper: tuple[int, int] | None = None,
) -> Character:
    """Add a character to the crew. One `from_paper` brings its own XP and money."""
    if player != by or from_paper:
        by.require_gm()
    with locked(by.campaign) as campaign:
        xp, cash = from_paper or (campaign.newcomer_xp, None)
        rolls = dict(rolls or {})
        proposal = propose(build, xp=xp, rolls=rolls, by=by)
        build = proposal.accepted()
        character = open_character(campaign, name, player, rolls, is_veteran=bool(from_paper))
        for account, amount in ((character.xp, xp), (character.purse, cash)):
            if amount:
                ledger.post(account, amount, kind=Kind.START, reason="Brought along", by=by)
        save_revision(character, build, proposal.situation.level, "Created", by)
        log(campaign, f"{character}, {character.sheet.title}, joined the crew.", by)
        hooks.got_player.send(Character, character=character, by=by)
        return character


def open_character(
    campaign: Campaign, name: str, player: Member | None, rolls: Json, is_veteran: bool
) -> Character:
    """Save a character with empty accounts. Call inside locked(), and then `save_revision`."""
    if campaign.characters.active().count() >= MOST_CHARACTERS:
        raise Conflict(f"A campaign can have at most {MOST_CHARACTERS} active characters.")
    opened = {key: ledger.open_account(campaign, name, key) for key in campaign.rules.currencies}
    character = campaign.characters.create(
        name=name,
        player=player,
        rolls=rolls,
        veteran=is_veteran,
        purse=opened.pop(MONEY, opened[XP]),
        xp=opened.pop(XP),
    )
    character.counters.set(opened.values())
    return character


def revise(
    *,
    character: Character,
    build: Json,
    by: Member,
    name: str = "",
    based_on: int | None = None,
    reason: str = "",
    advancing: bool = False,
) -> None:
    """Change a build: freely until the character has played, then only by adding to it."""
    with locked(by.campaign, character) as campaign:
        character.require_control(by)
        character.require_active()
        if based_on not in (None, character.current.number):
            why = _lower_first(character.current.reason)
            raise Conflict(f"{character} changed while you were editing: {why}.")
        proposal = propose_change(character, build, by=by, advancing=advancing)
        _rename(character, name or character.name, by)
        if proposal.accepted() != character.build:
            only_adds = not campaign.rules.retractions(character.build, proposal.build)
            reason = reason or ("Choices made" if only_adds else "Build edited")
            _remove_lost_gifts(character, proposal.build, by)
            save_revision(character, proposal.build, proposal.situation.level, reason, by)
            log(campaign, f"{character}: {_lower_first(reason)}.", by)


def rename(*, character: Character, name: str, by: Member) -> None:
    """Give a character a new name."""
    with locked(by.campaign, character):
        character.require_control(by)
        _rename(character, name, by)


def _rename(character: Character, name: str, by: Member) -> None:
    """Save a new name on the character and its accounts, and log it. Call inside locked()."""
    if name != character.name:
        log(by.campaign, f"{character} is now called {name}.", by)
        character.name = name
        character.save()
        accounts = [each.pk for each in character.accounts.values()]
        Account.objects.filter(pk__in=accounts).update(name=name)


def roll_back(*, revision: Revision, reason: str, by: Member) -> None:
    """Make an earlier build the current one again. XP and the dice already rolled are kept."""
    by.require_gm()
    character = revision.character
    with locked(by.campaign, character):
        character.require_active()
        if revision == character.current:
            raise Conflict("That is already the current revision.")
        restore(character, revision, reason, by)


def restore(character: Character, revision: Revision, reason: str, by: Member) -> None:
    """Make an earlier build the current one, even for a character who has left.

    Call inside locked().
    """
    with no_knockout(character):
        said = f"Rolled back to revision {revision.number}: {reason}"
        _remove_lost_gifts(character, revision.build, by)
        save_revision(character, revision.build, revision.level, said, by)
        hooks.rolled_back.send(Character, character=character)
        log(by.campaign, f"{character}: {said}", by)
        notify(character.player_id, f"{character}: {said}", character.get_absolute_url())


def _remove_lost_gifts(character: Character, build: Json, by: Member) -> None:
    """Delete fitted items that came free with the present build, and would not with this one."""
    for item in gifts_lost(character, build):
        said = f"{character} no longer has {item}, which came free with the build as it was."
        item.delete()
        character.refresh_from_db(fields=SHEET_RELATIONS)
        log(by.campaign, said, by)
        notify(character.player_id, said, character.get_absolute_url())


def save_revision(
    character: Character, build: Json, level: int, reason: str, by: Member | None
) -> None:
    """Save a build as the character's current revision, and post what it gives and costs."""
    character.revision = character.revisions.create(
        number=character.revision.number + 1 if character.revision else 1,
        build=build,
        level=level,
        reason=Truncator(reason).chars(250),
        by=by,
    )
    character.save()
    vars(character).pop("sheet", None)
    ledger.settle(character.campaign, list(_build_dues(character, reason)), by)


def _build_dues(character: Character, reason: str) -> Iterator[ledger.Due]:
    """Yield what the current build should have given and cost in all, so a roll-back refunds."""
    sheet = character.sheet
    accounts = character.accounts
    for key, amount in sheet.allowance.items():
        if key == MONEY and character.has_played:
            continue
        said = "Starting cash" if key == MONEY else f"Starting {accounts[key].counted_in.name}"
        effect = f"starting-{'cash' if key == MONEY else key}/{character.pk}"
        again = f"{said}, after a change to the build"
        yield ledger.Due(effect, accounts[key], amount, Kind.START, said, again)
    for key, amount in sheet.outlay.items():
        effect = f"outlay-{key}/{character.pk}"
        yield ledger.Due(effect, accounts[key], -amount, Kind.PURCHASE, reason, reason)


def _lower_first(reason: str) -> str:
    return reason[:1].lower() + reason[1:]
