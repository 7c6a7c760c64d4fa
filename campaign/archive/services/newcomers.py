"""Bringing a character from another campaign: sending its file, looking it over, and accepting."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from campaign.archive.importing.character_shapes import CharacterFile
from campaign.archive.importing.characters import Arrived, bring_in
from campaign.archive.models import Newcomer
from campaign.characters.models import Character
from campaign.crews.lock import locked, trying_out
from campaign.crews.models import Member, Role
from campaign.crews.news import notify, withdraw
from campaign.homebrew.files import read_file
from rules.errors import Conflict, Fault, Invalid
from rules.parsing import Json

MOST_WAITING = 5
"""Of one member's."""


def send(*, file: bytes, by: Member) -> Newcomer:
    """Keep a character's file for a GM to look over, unless accepting it would be refused."""
    sent = read_file(file, "character", CharacterFile, by.campaign)
    newcomer = Newcomer(campaign=by.campaign, sender=by, name=sent.character.name)
    newcomer.file = sent.as_json()
    newcomer.file["character"]["sheet"] = dict(totals_in(sent.character.sheet))
    if sent.items is not None:
        newcomer.file["character"]["inventory"] = []
    with locked(by.campaign) as campaign:
        with tried(newcomer, by):
            pass
        if twin := next(
            (e for e in campaign.newcomers.filter(sender=by) if e.file == newcomer.file), None
        ):
            return twin
        if campaign.newcomers.filter(sender=by).count() >= MOST_WAITING:
            raise Conflict(f"You have {MOST_WAITING} characters waiting. Withdraw one first.")
        newcomer.save()
        for gm in () if by.is_gm else campaign.members.gms():
            said = f"{by} wants to bring {newcomer} over from {sent.campaign}."
            notify(gm.pk, said, newcomer.get_absolute_url())
        return newcomer


@contextmanager
def tried(newcomer: Newcomer, by: Member) -> Iterator[Arrived]:
    """Give the character as it would be once accepted. It is gone again after the block."""
    with trying_out(by.campaign) as campaign:
        gm = campaign.members.get(role=Role.GM, removed_at=None)
        file = CharacterFile.model_validate(newcomer.file)
        yield bring_in(file, sender=newcomer.sender, player=None, by=gm)


def accept(*, newcomer: Newcomer, player: Member | None, by: Member) -> Character:
    """Add the character to the crew, for this member to play."""
    by.require_gm()
    with locked(by.campaign, newcomer) as campaign:
        if player and not campaign.members.present().filter(pk=player.pk).exists():
            raise Invalid(Fault("player", f"{player} is no longer in this campaign."))
        file = CharacterFile.model_validate(newcomer.file)
        character, _ = bring_in(file, sender=newcomer.sender, player=player, by=by)
        if player and player != by:
            notify(player.pk, f"{character} has joined the crew.", character.get_absolute_url())
        withdraw(campaign.pk, newcomer.get_absolute_url())
        newcomer.delete()
        return character


def decline(*, newcomer: Newcomer, by: Member, reason: str = "") -> None:
    """Turn a character away or, for whoever sent it, withdraw it."""
    if newcomer.sender_id != by.pk:
        by.require_gm()
    with locked(by.campaign, newcomer) as campaign:
        if newcomer.sender_id != by.pk:
            said = f"{by} turned {newcomer} away" + (f": {reason}" if reason else ".")
            notify(newcomer.sender_id, said, campaign.get_absolute_url())
        withdraw(campaign.pk, newcomer.get_absolute_url())
        newcomer.delete()


def totals_in(sheet: Any, name: str = "", depth: int = 3) -> Iterator[tuple[str, int]]:
    """Yield each total in a sheet as the API gives it, named by its path."""
    if isinstance(sheet, dict) and type(sheet.get("value")) is int:
        yield name, sheet["value"]
    elif isinstance(sheet, dict) and depth:
        for key, part in sheet.items():
            yield from totals_in(part, f"{name} › {key}" if name else key, depth - 1)


def changed_totals(newcomer: Newcomer, character: Character) -> list[tuple[str, str, str]]:
    """Return each total that is not what it was in the old campaign, with both figures."""
    before: Json = newcomer.file["character"]["sheet"]
    names = {each.key: each.name for each in character.campaign.own_entries.all()}
    return [
        (_readable(name, names), str(before[name]), str(value))
        for name, value in totals_in(character.sheet.as_json())
        if before.get(name, value) != value
    ]


def _readable(path: str, names: dict[str, str]) -> str:
    """Return the name of a total, given its path in a sheet's JSON."""
    last = path.rpartition(" › ")[2]
    return names.get(last) or last.replace("_", " ").replace("-", " ").capitalize()
