"""Running a fight. Each move is one step, which is stored with all that it takes to undo it."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.combat import dice, records, steps
from campaign.combat.models import Fight, Phase
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.sessions.models import Session
from campaign.sessions.services import awards
from rules.errors import Conflict, Fault, Invalid
from rules.fights import play, turns
from rules.fights.roster import Change
from rules.fights.scene import Offer, Scene
from rules.fights.state import Combatant, State
from rules.parsing import Json

MOST_PREPARED = 50


def prepare(*, name: str, by: Member) -> Fight:
    """It starts with whoever attends the open session or, with none open, the whole crew."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        if campaign.fights.filter(phase=Phase.PREPARED).count() >= MOST_PREPARED:
            raise Conflict(f"At most {MOST_PREPARED} fights can wait. Run one, or delete one.")
        fight = campaign.fights.create(name=name or f"Fight {campaign.fights.count() + 1}")
        scene = records.scene_of(fight, by)
        play.add_crew(scene, [*filter(scene.roster.is_expected, scene.roster.people)])
        _store(fight, scene.state)
        return fight


def combatant(scene: Scene, pk: int) -> Combatant:
    """One that is hidden reads the same as one that is not there."""
    if not ((who := scene.get(pk)) and scene.sees(who)):
        raise Http404
    return who


def require_control(scene: Scene, who: Combatant | None, by: Member) -> None:
    if not who:
        by.require_gm()
    elif not scene.runs(who):
        raise PermissionDenied(f"Only {by.campaign.rules.gm}, or its player, can act for {who}.")


def act(
    *, fight: Fight, move: str, by: Member, who: int | None = None, answers: Json | None = None
) -> None:
    with locked(by.campaign, fight):
        scene = records.scene_of(fight, by)
        actor = None if who is None else combatant(scene, who)
        require_control(scene, actor, by)
        label = play.find(scene, actor, move).label
        if actor:
            label = f"{actor}: {label}"
        play.act(scene, actor, move, answers or {})
        _keep(fight, scene, label, by)


def finish(*, fight: Fight, by: Member) -> None:
    """End a running fight, as its Finish button does. The dying make their last saves."""
    act(fight=fight, move="finish", by=by)


def unawarded(by: Member) -> dict[Fight, list[Offer]]:
    """The finished fights that still have something to award, oldest first, with their offers."""
    by.require_gm()
    waiting = by.campaign.fights.filter(phase=Phase.OVER, is_awarded=False).reverse()
    offers = {fight: records.scene_of(fight, by).offers() for fight in waiting}
    return {fight: each for fight, each in offers.items() if each}


def rename(*, fight: Fight, name: str, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, fight):
        fight.name = name or fight.name
        fight.save()
        return f"The fight is now called {fight}."


def at_hand(*, by: Member, name: str = "") -> Fight:
    """The fight that is running. Or else the last one prepared, unless a new one is named."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        waiting = None if name else campaign.fights.filter(phase=Phase.PREPARED).first()
        return campaign.fights.running().first() or waiting or prepare(name=name, by=by)


def bring(*, name: str, stats: Json, count: int, by: Member) -> Fight:
    """Put enemies that are in no list into the fight at hand. `stats` are the game's own."""
    with locked(by.campaign):
        scene = records.scene_of(fight := at_hand(by=by), by)
        scene.enlist(stats, name, count)
        turns.carry_on(scene)
        _keep(fight, scene, f"Add {name}", by)
        return fight


def undo(*, fight: Fight, by: Member, step: int | None = None) -> str:
    by.require_gm()
    with locked(by.campaign, fight) as campaign:
        last = steps.to_undo(fight.steps.filter(era=campaign.era), step)
        changes = [Change(*each).opposite for each in reversed(last.changes)]
        records.write(changes, last.buried, fight, by)
        _store(fight, State.model_validate(last.before))
        return steps.strike(last, fight.phase, by, fight=fight).text


def award(*, fight: Fight, by: Member, chosen: Collection[int] | None = None) -> str:
    """Log the fight's offers, by their place in its list, in the open session. It happens once."""
    by.require_gm()
    with locked(by.campaign, fight) as campaign:
        if fight.phase != Phase.OVER or fight.is_awarded:
            raise Conflict(f"{fight} {'has been awarded' if fight.is_awarded else 'is not over'}.")
        offers = dict(enumerate(records.scene_of(fight, by).offers()))
        chosen = {at for at in offers if offers[at].suggested} if chosen is None else {*chosen}
        if chosen - offers.keys():
            raise Invalid(Fault("offers", "That is not one of this fight's offers."))
        if chosen:
            fight.session = session = campaign.sessions.in_play().first()
            if not session:
                raise Conflict("No session is in play. Open one: this offer will keep.")
            for at in sorted(chosen):
                earned = _for_attendees(offers[at].award, session)
                awards.log_award(session=session, award=earned, by=by)
        fight.is_awarded = True
        fight.save()
        fight.steps.all().delete()
        return f"Logged in {fight.session}." if chosen else "Nothing was awarded."


def delete(*, fight: Fight, by: Member) -> str:
    """Wounds, spent ammunition and awards all stay."""
    by.require_gm()
    with locked(by.campaign, fight):
        fight.delete()
        return f"{fight} is deleted."


def _keep(fight: Fight, scene: Scene, label: str, by: Member) -> None:
    buried: list[Json] = []
    records.write(changes := scene.roster.changes, buried, fight, by)
    step = fight.steps.create(
        label=label, before=fight.state, changes=changes, buried=buried, era=by.campaign.era
    )
    steps.trim(fight.steps.all())
    dice.record_step(scene.lines, by, fight=fight, step=step)
    _store(fight, scene.state)


def _store(fight: Fight, state: State) -> None:
    fight.phase = Phase.of(started=state.started, over=state.over)
    others = fight.campaign.fights.running().exclude(pk=fight.pk)
    if fight.phase == Phase.RUNNING and (other := others.first()):
        raise Conflict(f"{other} is still running. Finish it first.")
    fight.state = state.model_dump(mode="json")
    fight.save()


def _for_attendees(award: Json, session: Session) -> Json:
    """Narrow an offer's award to those of its characters who attend the session."""
    if "characters" not in award:
        return award
    rows = session.attendances.filter(character__in=award["characters"])
    if not (fighters := [*rows.values_list("character", flat=True)]):
        raise Conflict(f"Nobody who fought is attending {session}. Set its attendance first.")
    return award | {"characters": fighters}
