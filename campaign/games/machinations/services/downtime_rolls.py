"""Rolling the crew's downtime as shore leave closes. Call everything inside locked()."""

from collections.abc import Mapping

from campaign.characters.models import Character
from campaign.crews.models import NewsKind
from campaign.crews.news import notify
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
    if not (campaign.has_downtime and session.downtimes.filter(grade="").exists()):
        return
    port = Port(campaign, session)
    session.downtimes.filter(grade="").exclude(character__in=port.crew).delete()
    for character in port.crew:
        chosen = port.choices.get(character)
        if chosen and not chosen.grade and chosen.action != HELP:
            _roll(port, chosen, character, at_stake.get(character, 0))
    for chosen in port.choices.values():
        if not chosen.grade:  # A helper whose crewmate did nothing.
            _record(chosen, Grade.FELL_THROUGH, HELP.key)


def dice_for(character: Character, session: Session) -> Roller:
    """Return the character's dice for one shore leave. The first call fixes how they will fall."""
    return kept_roller(character, f"downtime {session.number}")


def _roll(port: Port, chosen: Downtime, character: Character, at_stake: int) -> None:
    """Roll one action, for its character and any helpers."""
    action = chosen.action
    cost = action.cost_at(character.level)
    is_cheap = cost > at_stake
    if not port.has_target(chosen):
        return _record(chosen, Grade.FELL_THROUGH, stories.GONE)
    if is_cheap and action.needs_its_price:
        return _record(chosen, Grade.FELL_THROUGH, stories.BROKE)
    team = port.team(character, action, chosen.skill, is_cheap)
    grade, [own_dice, *helpers_dice] = rolling.attempt(
        action, team, dice_for(character, port.session)
    )
    chosen.dice = f"{own_dice}, on the cheap" if is_cheap else own_dice
    chosen.paid = 0 if is_cheap else cost
    if chosen.paid:  # An entry of its own, so a reopening does not give it back.
        reason = f"Downtime after {port.session}: {action.name}"
        effect = port.session.effect("downtime", character)
        purse = character.purse
        ledger.post(purse, -cost, kind=Kind.EVAPORATION, reason=reason, by=None, effect=effect)
    _record(chosen, grade, action.key)
    for helper, dice in zip(port.helpers_of(character), helpers_dice, strict=True):
        port.choices[helper].dice = dice
        _record(port.choices[helper], grade, HELP.key)
    return None


def _record(chosen: Downtime, grade: Grade, story_key: str) -> None:
    """Save a result with all that it may bring, and tell its player. Nothing else changes."""
    campaign = chosen.campaign
    earlier = campaign.downtimes.filter(grade=grade)
    if grade != Grade.FELL_THROUGH:
        earlier = earlier.filter(action_key=chosen.action_key)
    own = tables_of(campaign).downtime_stories
    chosen.story = stories.story_of(story_key, grade, campaign.pk + earlier.count(), own)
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
        chosen.layer = _unclaimed_layer(chosen)
    waits = f" If the GM accepts: {chosen.prospect}." if chosen.prospect else ""
    chosen.notice = notify(
        chosen.character.player_id,
        f"{chosen}{waits}",
        chosen.get_absolute_url(),
        kind=NewsKind.DOWNTIME,
    )
    chosen.save()


def _unclaimed_layer(chosen: Downtime) -> Layer | None:
    """Return the job's first hidden layer that no other waiting result would reveal."""
    claimed = chosen.campaign.downtimes.filter(verdict=Verdict.WAITING).exclude(layer=None)
    hidden = Layer.objects.filter(job=chosen.job, is_revealed=False)
    return hidden.exclude(pk__in=claimed.values("layer")).first()
