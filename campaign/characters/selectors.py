"""Judging a proposed build. Nothing here writes."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q, Sum

from campaign.characters.models import Character
from campaign.core.dice import app_dice
from campaign.crews.models import Member
from campaign.ledger.models import Kind
from rules.dice import KeptDice
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.explained import Explained
from rules.game import Sheet, Situation
from rules.goods import Quote
from rules.parsing import Json


@dataclass(frozen=True)
class Proposal:
    """A build with its dice rolled, and whatever rules it breaks."""

    build: Json
    situation: Situation
    faults: list[Fault]

    def accepted(self) -> Json:
        """Return the build, or raise `Invalid` with its faults."""
        refuse(self.faults)
        return self.build


def propose(build: Json, *, xp: int, rolls: Json, by: Member, any_dice: bool = False) -> Proposal:
    """Complete and check a new character's build. New dice are added to `rolls`."""
    campaign = by.campaign
    game = by.campaign.rules
    situation = campaign.situation(campaign.level_for(build, xp))
    build = game.complete(build, situation, KeptDice(app_dice, rolls))
    return Proposal(build, situation, game.faults(build, situation, not (by.is_gm or any_dice)))


def propose_change(
    character: Character, build: Json, *, by: Member, advancing: bool = False
) -> Proposal:
    """Complete and check a change. New dice are added to the character's rolls, unsaved.

    A fault that the character already has, from a house rule since switched off, is let stand.
    One that is `advancing` only adds to its build, as if it had played.
    """
    game = by.campaign.rules
    before = replace(character.situation, earned=xp_earned(character))
    played = character.build if advancing or character.has_played else None
    level = before.level if played else by.campaign.level_for(build, character.xp.balance)
    after = replace(before, level=level)
    build = game.complete(build, after, KeptDice(app_dice, character.rolls), played)
    standing = game.faults(character.build, before, not by.is_gm)
    faults = [fault for fault in game.faults(build, after, not by.is_gm) if fault not in standing]
    if played and not by.is_gm:
        faults += game.retractions(played, build)
    elif not by.is_gm:
        faults += _discounts_lost(character, game.sheet(build, after))
    return Proposal(build, after, faults)


def _discounts_lost(character: Character, edited: Sheet) -> Iterator[Fault]:
    """Yield a fault for each item that would have cost more with the edited sheet."""
    for item in character.items.exclude(receipt=None).filter(fitted=False):
        quote = item.quote or Quote({}, item.name, Explained.of((item.name, item.value)), "", [])
        if edited.price(quote).value > character.sheet.price(quote).value:
            yield Fault("", f"With that change, {item.name} would have cost more. Return it first.")


def gifts_lost(character: Character, build: Json) -> list[Any]:
    """Return the fitted items that came free with the present build, and would not with this one.

    If something else that is fitted needs one of them, that is a `Conflict`.
    """
    fitted = sorted((item for item in character.items.all() if item.fitted), key=lambda i: -i.pk)
    lost: list[Any] = []

    def sheet_without(item: Any, build: Json) -> Sheet:
        gone = {each.pk for each in (item, *lost)}
        situation = character.situation
        kept = [held for held in situation.items if held.id not in gone]
        return character.campaign.rules.sheet(build, replace(situation, items=kept))

    def is_free(item: Any, build: Json) -> bool:
        return not sheet_without(item, build).price(item.quote).value

    for item in fitted:
        with suppress(Invalid):  # One that could not be fitted today is no gift.
            if not item.value and is_free(item, character.build) and not is_free(item, build):
                lost.append(item)
    for item in fitted if lost else ():
        try:
            sheet_without(item, build).take(item.goods)
        except Invalid as why:
            raise Conflict(
                f"{lost[0]} came free with the build as it is, and would go. {why} "
                f"Ask {character.campaign.rules.gm} to take {item} away."
            ) from None
    return lost


def differences(before: Sheet, after: Sheet) -> list[tuple[str, str, str]]:
    """Return each line that differs between two sheets: its name, its old value and its new one."""
    return changed_lines(before.outline, after.outline)


def changed_lines(old: Mapping[str, str], new: Mapping[str, str]) -> list[tuple[str, str, str]]:
    """Return the name, the old value and the new value of each line that differs."""
    rows = ((name, old.get(name, ""), new.get(name, "")) for name in {**old, **new})
    return [row for row in rows if row[1] != row[2]]


def xp_earned(character: Character) -> int:
    """Return the XP that a character has gained in play, whether or not it has been spent."""
    gains = character.xp.transfers.filter(kind__in=[Kind.AWARD, Kind.GRANT, Kind.EXCHANGE])
    sums = gains.aggregate(
        gained=Sum("amount", filter=Q(destination=character.xp), default=0),
        lost=Sum("amount", filter=Q(source=character.xp), default=0),
    )
    return int(sums["gained"] - sums["lost"])
