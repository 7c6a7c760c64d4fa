"""Judging a proposed build. Nothing here writes."""

from dataclasses import dataclass, replace
from random import SystemRandom

from campaign.characters.models import Character
from campaign.crews.models import Member
from rules.dice import KeptDice, roller
from rules.errors import Fault, refuse
from rules.game import Sheet, Situation
from rules.parsing import Json

roll = roller(SystemRandom())


@dataclass(frozen=True)
class Proposal:
    build: Json
    situation: Situation
    faults: list[Fault]

    def accepted(self) -> Json:
        refuse(self.faults)
        return self.build


def propose(build: Json, *, xp: int, rolls: Json, by: Member, any_dice: bool = False) -> Proposal:
    """Complete and check a new character's build. New dice are added to `rolls`."""
    campaign, game = by.campaign, by.campaign.rules
    situation = Situation(game.level_for(build, xp), campaign.house_rules)
    build = game.complete(build, situation, KeptDice(roll, rolls))
    method = "" if any_dice else _method_for(by)
    return Proposal(build, situation, game.faults(build, situation, method))


def propose_change(character: Character, build: Json, *, by: Member) -> Proposal:
    """Complete and check a change. New dice are added to the character's rolls, unsaved.

    A fault that the character already has, from a house rule since switched off, is let stand.
    """
    game, before = by.campaign.rules, character.situation
    played = character.build if character.has_played else None
    after = before if played else replace(before, level=game.level_for(build, character.xp.balance))
    build = game.complete(build, after, KeptDice(roll, character.rolls), played)
    method = "" if played else _method_for(by)
    standing = game.faults(character.build, before, method)
    faults = [fault for fault in game.faults(build, after, method) if fault not in standing]
    if played and not by.is_gm:
        faults += game.retractions(played, build)
    return Proposal(build, after, faults)


def differences(before: Sheet, after: Sheet) -> list[tuple[str, str, str]]:
    """What changed, from what, to what."""
    old, new = before.outline, after.outline
    rows = ((name, old.get(name, ""), new.get(name, "")) for name in {**old, **new})
    return [row for row in rows if row[1] != row[2]]


def _method_for(member: Member) -> str:
    return "" if member.is_gm else member.campaign.rolling_method
