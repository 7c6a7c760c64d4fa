"""Rolling the crew's downtime as shore leave closes. Call everything inside locked()."""

from collections.abc import Mapping

from django.db.models import QuerySet

from campaign.characters.models import SHEET_RELATIONS, Character
from campaign.characters.services.health import living
from campaign.core.prepared import prefetch, prepared
from campaign.crews.models import NewsKind
from campaign.crews.news import Message, notify_each
from campaign.games.machinations.models import Downtime, Verdict
from campaign.games.machinations.selectors.content import tables_of
from campaign.games.machinations.selectors.downtime import Port
from campaign.games.machinations.services.sheet_actions import kept_roller
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.plot.services import patrons, rumours
from campaign.sessions.models import Session
from campaign.story.models import Layer
from rules.dice import Roller
from rules.encounters.people import Hearsay
from rules.machinations.downtime import rolling, stories
from rules.machinations.downtime.actions import HELP, Gain, Grade


def roll_for(session: Session, at_stake: Mapping[Character, int]) -> None:
    """Roll each choice that has no result yet. Its cost comes out of what is about to evaporate.

    The choices of those who have died or left are dropped.
    """
    campaign = session.campaign
    choices = _choices_of(session) if campaign.has_downtime else []
    if all(each.grade for each in choices):
        return
    prefetch([*at_stake], *SHEET_RELATIONS)
    port = Port(campaign, session)
    port.crew = living(at_stake)
    port.choices = _of_the_crew(port, choices)
    waiting = [each for each in port.choices.values() if not each.grade]
    costs = []
    for character in port.crew:
        chosen = port.choices.get(character)
        if chosen and not chosen.grade and chosen.action != HELP:
            _roll(port, chosen, character, at_stake[character])
            if chosen.paid:
                costs.append(_cost_of(chosen))
    for chosen in waiting:
        if not chosen.grade:  # A helper whose crewmate did nothing.
            _record(port, chosen, Grade.FELL_THROUGH, HELP.key)
    ledger.post_each(costs)
    waiting.sort(key=lambda each: each.character_id)
    notices = notify_each([*map(_message_of, waiting)], NewsKind.DOWNTIME)
    for chosen, notice in zip(waiting, notices, strict=True):
        chosen.notice = notice
        chosen.save()


@prepared
def _choices_of(session: Session) -> QuerySet[Downtime]:
    return session.downtimes.all()


def _of_the_crew(port: Port, choices: list[Downtime]) -> dict[Character, Downtime]:
    """Return the crew's choices, and delete anyone else's that has no result."""
    crew = {each.pk: each for each in port.crew}
    theirs = {}
    for chosen in choices:
        if character := crew.get(chosen.character_id):
            chosen.campaign = port.campaign
            chosen.character = character
            theirs[character] = chosen
        elif not chosen.grade:
            chosen.delete()
    return theirs


def dice_for(character: Character, session: Session) -> Roller:
    """Return the character's dice for one shore leave. The first call fixes how they will fall."""
    return kept_roller(character, f"downtime {session.number}")


def _roll(port: Port, chosen: Downtime, character: Character, at_stake: int) -> None:
    """Roll one action, for its character and any helpers."""
    action = chosen.action
    cost = action.cost_at(character.level)
    is_cheap = cost > at_stake
    if not port.has_target(chosen):
        return _record(port, chosen, Grade.FELL_THROUGH, stories.GONE)
    if is_cheap and action.needs_its_price:
        return _record(port, chosen, Grade.FELL_THROUGH, stories.BROKE)
    team = port.team(character, action, chosen.skill, is_cheap)
    grade, [own_dice, *helpers_dice] = rolling.attempt(
        action, team, dice_for(character, port.session)
    )
    chosen.dice = f"{own_dice}, on the cheap" if is_cheap else own_dice
    chosen.paid = 0 if is_cheap else cost
    _record(port, chosen, grade, action.key)
    for helper, dice in zip(port.helpers_of(character), helpers_dice, strict=True):
        port.choices[helper].dice = dice
        _record(port, port.choices[helper], grade, HELP.key)
    return None


def _cost_of(chosen: Downtime) -> ledger.Posting:
    """Return a result's cost as an entry of its own, so that a reopening does not give it back."""
    reason = f"Downtime after {chosen.session}: {chosen.action.name}"
    effect = chosen.session.effect("downtime", chosen.character)
    return ledger.Posting(chosen.character.purse, -chosen.paid, Kind.EVAPORATION, reason, effect)


def _record(port: Port, chosen: Downtime, grade: Grade, story_key: str) -> None:
    """Give a choice its result, with all that it may bring. This does not save it."""
    campaign = port.campaign
    earlier = port.results_so_far[grade]
    turn = earlier.total() if grade == Grade.FELL_THROUGH else earlier[chosen.action_key]
    earlier[chosen.action_key] += 1
    own = tables_of(campaign).downtime_stories
    chosen.story = stories.story_of(story_key, grade, campaign.pk + turn, own)
    chosen.grade = grade
    chosen.level = chosen.character.level
    chosen.verdict = Verdict.WAITING
    if Gain.CONTACT in chosen.gains or (chosen.is_for_new and not chosen.words):
        chosen.stranger = patrons.roll_person(campaign).as_json()
    if chosen.gains.keys() & {Gain.RUMOUR, Gain.SECRET}:
        rumour = rumours.roll(campaign)
        is_true = rumour.is_true or Gain.SECRET in chosen.gains
        chosen.rumour = Hearsay(text=rumour.text, is_true=is_true).as_json()
    if Gain.SECRET in chosen.gains:
        chosen.layer = _unclaimed_layer(port, chosen)


def _message_of(chosen: Downtime) -> Message:
    waits = f" If the GM accepts: {chosen.prospect}." if chosen.prospect else ""
    return Message(chosen.character.player_id, f"{chosen}{waits}", chosen.get_absolute_url())


def _unclaimed_layer(port: Port, chosen: Downtime) -> Layer | None:
    """Return the job's first hidden layer that no other waiting result would reveal."""
    saved = port.campaign.downtimes.filter(verdict=Verdict.WAITING)
    just_rolled = [each for each in port.choices.values() if each.verdict == Verdict.WAITING]
    claimed = [each.layer_id for each in (*saved, *just_rolled) if each.layer_id]
    return Layer.objects.filter(job=chosen.job, is_revealed=False).exclude(pk__in=claimed).first()
