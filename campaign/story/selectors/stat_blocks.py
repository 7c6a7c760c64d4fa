"""A contact's stat block, which is the answers to the game's own move for adding enemies."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from campaign.combat import hooks
from campaign.crews.models import Campaign
from rules.catalogue import Entry
from rules.dice import roller
from rules.errors import Invalid
from rules.fights import play
from rules.fights.joining import new_enemy_asks
from rules.fights.moves import Choice, Move
from rules.fights.roster import Roster
from rules.fights.scene import Scene
from rules.fights.seat import Seat
from rules.fights.state import State
from rules.parsing import Json
from rules.registry import SCENES

MOVE = "add-enemies"


class Summary(NamedTuple):
    """What a stat block gives in a fight."""

    title: str
    """The name of its entry, if it was chosen from a catalogue."""
    figures: list[str]
    stats: Json
    """As a combatant holds them, for the game's own template."""


def move_for(campaign: Campaign) -> Move:
    """Return the move that adds enemies, with only its questions about what they are."""
    move = play.find_move(_empty_fight(campaign), None, MOVE)
    about_joining = {ask.name for ask in new_enemy_asks()}
    return replace(move, asks=[ask for ask in move.asks if ask.name not in about_joining])


def in_full(campaign: Campaign, sent: Json) -> Json:
    """Return the answer to every question, spelt as the move spells it, or raise `Invalid`."""
    move = move_for(campaign)
    answers = move.read(sent)
    choices = (ask for ask in move.asks if isinstance(ask, Choice))
    return answers | {ask.name: ask.as_text(answers[ask.name]) for ask in choices}


def work_out(campaign: Campaign, stat_block: Json) -> Summary:
    """Try a stat block in an empty fight, which raises `Invalid` if it cannot join one."""
    scene = _empty_fight(campaign)
    answers = play.find_move(scene, None, MOVE).read(stat_block)
    play.make_move(scene, None, MOVE, stat_block)
    who = scene.state.combatants[0]
    if listed := next((each for each in answers.values() if isinstance(each, Entry)), None):
        return Summary(listed.name, listed.facts, who.stats)
    return Summary("", [*scene.figures(who)], who.stats)


def summary_of(campaign: Campaign, stat_block: Json) -> Summary | None:
    """Return a stat block's summary, unless it is empty or its enemy has left the bestiary."""
    try:
        return work_out(campaign, stat_block) if stat_block else None
    except Invalid:
        return None


def _empty_fight(campaign: Campaign) -> Scene:
    """Return a fight with nobody in it, which is never saved."""
    library = hooks.library_of(campaign)
    roster = Roster(campaign.rules, library=library, house_rules=campaign.house_rules)
    return SCENES[campaign.game](State(), roster, Seat(roller(Random(0))))
