"""Choosing what to do in port, and the GM's verdict on what came of it."""

from campaign.characters.models import Character
from campaign.characters.services.health import is_dead
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member, Notice
from campaign.crews.news import log, notify
from campaign.games.machinations.models import Downtime, Verdict
from campaign.games.machinations.selectors.downtime import Port
from campaign.games.machinations.selectors.sheets import sheet_of
from campaign.games.machinations.services import downtime_gains, downtime_rolls
from campaign.sessions.models import Session, State
from campaign.sessions.selectors import recap
from campaign.sessions.services import digests
from rules.errors import Conflict, Fault, Invalid
from rules.machinations.downtime import rolling
from rules.machinations.downtime.actions import ACTIONS, OWN_WORDS, PROJECT

LONGEST_STORY = 1_000


def choose(
    *,
    character: Character,
    action: str,
    by: Member,
    target: int | None = None,
    words: str = "",
    skill: str = "",
) -> Downtime:
    """Choose the character's one thing for this shore leave, in place of any earlier choice.

    `target` is the id of what the action is aimed at, and can be left out if there is only one.
    `words` are a plan of the player's own, which rolls `skill`, or the name of a new project.
    """
    if action not in ACTIONS:
        raise Invalid(Fault("action", f"There is no action “{action}”."))
    with locked(by.campaign, character) as campaign:
        session = require_free_to_choose(character, by)
        option = Port(campaign, session).option(character, ACTIONS[action])
        if option.why_not:
            raise Conflict(option.why_not)
        chosen = Downtime(
            campaign=campaign, session=session, character=character, action_key=action
        )
        if option.new_target and target is None:
            chosen.is_for_new = True
        elif aim := option.action.aim:
            fitting = [each for each in option.targets if target in (None, each.pk)]
            if len(fitting) != 1:
                raise Invalid(Fault("target", "Choose one of this action’s targets."))
            setattr(chosen, aim, fitting[0])
        if option.action == OWN_WORDS or (option.action == PROJECT and chosen.is_for_new):
            chosen.words = " ".join(words.split())
            if not chosen.words:
                raise Invalid(Fault("words", "Say in a few words what it is."))
        elif option.action == PROJECT and words.strip():
            raise Invalid(Fault("words", "Choose a new project, or leave its name empty."))
        if option.action == OWN_WORDS:
            if skill and skill not in [
                each.key for each in rolling.approaches(sheet_of(character))
            ]:
                raise Invalid(Fault("skill", f"{character} has no such skill or save to roll."))
            chosen.skill = skill
        session.downtimes.filter(character=character).delete()
        chosen.save()
        downtime_rolls.dice_for(character, session)  # So a closing that is retried rolls the same.
        return chosen


def withdraw(*, character: Character, by: Member) -> None:
    """Take back the character's choice, so that they do nothing in particular."""
    with locked(by.campaign, character):
        require_free_to_choose(character, by).downtimes.filter(character=character).delete()


def require_free_to_choose(character: Character, by: Member) -> Session:
    """Return the session whose shore leave it is, or refuse if the choice cannot change now."""
    character.require_control(by)
    character.require_active()
    if not by.campaign.has_downtime:
        raise Conflict("The house rule for play between sessions is switched off.")
    if not (session := by.campaign.sessions.filter(state=State.SHORE_LEAVE).first()):
        raise Conflict("Downtime is chosen during shore leave, and there is none now.")
    if is_dead(character):
        raise Conflict(f"{character} is dead.")
    if session.downtimes.filter(character=character).exclude(grade="").exists():
        raise Conflict(f"{character}’s downtime has been rolled, so it stays as it is.")
    return session


def accept(*, downtime: Downtime, by: Member, story: str = "") -> Activity:
    """Make a result happen. A `story` takes the place of the one that follows the name."""
    by.require_gm()
    with locked(by.campaign, downtime) as campaign:
        _set_verdict(downtime, Verdict.ACCEPTED)
        story = " ".join(story.split()).removeprefix(f"{downtime.character} ")
        if story and story != downtime.told_story:
            downtime.story = story
        downtime.effects = downtime_gains.give(downtime, by)
        downtime.save()
        downtime.session.campaign = campaign
        recap.rewrite(downtime.session)
        said = " ".join([str(downtime), *downtime.told_effects])
        _correct_digest(downtime, said)
        return log(campaign, f"Accepted: {downtime}", by)


def strike(*, downtime: Downtime, by: Member) -> Activity:
    """Reject a result, so that nothing comes of it."""
    by.require_gm()
    with locked(by.campaign, downtime) as campaign:
        _set_verdict(downtime, Verdict.STRUCK)
        said = f"Nothing came of {downtime.character}’s downtime: the GM rejected it."
        _correct_digest(downtime, said)
        return log(campaign, said, by)


def _set_verdict(downtime: Downtime, verdict: Verdict) -> None:
    if not downtime.grade:
        raise Conflict("That is rolled when shore leave closes.")
    if downtime.verdict != Verdict.WAITING:
        decided = "accepted" if downtime.verdict == Verdict.ACCEPTED else "rejected"
        raise Conflict(f"That has already been {decided}.")
    downtime.verdict = verdict
    downtime.save()


def _correct_digest(downtime: Downtime, said: str) -> None:
    """Replace the result's line in its player's digest, and send no second mail."""
    if not Notice.objects.filter(pk=downtime.notice_id or 0).update(text=said):
        notice = notify(downtime.character.player_id, said, downtime.get_absolute_url())
        digests.add_quietly(notice, downtime.session)
