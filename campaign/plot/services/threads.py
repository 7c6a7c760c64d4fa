"""A thread's life: it starts from a cause, and ends when that is dealt with or it has run out."""

from contextlib import suppress
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.combat.models import Phase
from campaign.combat.services import tracker
from campaign.core.any_rows import has_any
from campaign.core.forms import max_length_of
from campaign.core.prepared import prepared
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.journal.services import notes
from campaign.plot.hooks import Cause
from campaign.plot.models import Consequence, Thread
from campaign.plot.selectors import fates, votes
from campaign.plot.selectors.causes import causes_after, causes_of_kinds
from campaign.screen.services import scenes
from campaign.sessions.models import Session, State
from campaign.story.models import JobState
from rules.errors import Conflict

REST = 6
"""How many sessions go by before a cause that still holds starts another thread."""
FOREVER = 1_000_000
MOVES_IN_A_NEW_FIGHT = 2
EVERY_THREAD = Thread.objects.all()
FOLLOWED = ("cause", "character_id", "names", "is_secret")


class Reading(NamedTuple):
    """A campaign's threads, beside what has really happened."""

    holding: list[Thread]
    """An unsaved thread for each cause that holds."""
    startable: list[Thread]
    """Those of them that are fresh enough to start."""
    dealt_with: list[Thread]
    """Open threads that should now end."""
    changed: list[Thread]
    """Open threads whose cause now reads differently. They are changed, but not saved."""


def thread_of(cause: Cause, campaign: Campaign) -> Thread:
    """Return an unsaved thread that begins with this cause."""
    rows = ("character", "contact", "job", "loan", "clock", "world")
    thread = Thread(
        campaign=campaign,
        kind=cause.kind,
        cause=cause.text,
        mark=cause.mark[: max_length_of(Thread, "mark")],
        names={"thing": cause.thing} if cause.thing else {},
        **{row: getattr(cause, row) for row in rows},
    )
    if thread.arc.is_personal:
        thread.person = cause.contact
    thread.names = thread.current_names
    thread.is_secret = thread.names_a_secret
    return thread


def read(session: Session) -> Reading:
    """Compare the open threads with the causes that hold after a session. This writes nothing."""
    campaign = session.campaign
    open_threads = _open_threads(campaign) if exist_in(campaign) else []
    return _compare(campaign, open_threads, causes_after(session))


def _compare(campaign: Campaign, open_threads: list[Thread], causes: list[Cause]) -> Reading:
    found = [(thread_of(cause, campaign), cause) for cause in causes]
    people = {each.person_id for each in open_threads} | {each.contact_id for each, _ in found}
    fallen = fates.fallen(campaign, {pk for pk in people if pk})
    found = [
        (each, cause)
        for each, cause in found
        if each.contact_id not in fallen and not (each.contact and each.contact.note.deleted_at)
    ]
    holding = {each.identity: each for each, _ in found}
    fresh = [each for each, cause in found if not (cause.is_stale or _has_lost_its_people(each))]
    reading = Reading([*holding.values()], fresh, [], [])
    job_states = {}
    if any(each.stage for each in open_threads):  # Only a stage that was accepted makes a job.
        with_jobs = campaign.consequences.exclude(job=None)
        job_states = dict(with_jobs.values_list("thread", "job__state"))
    for thread in open_threads:
        now = holding.get(thread.identity)
        is_gone = thread.arc.lasts and not now
        # Doing its job ends bad news, and failing it ends good news.
        ending = JobState.FAILED if thread.arc.is_good else JobState.DONE
        is_decided = job_states.get(thread.pk) == ending
        if is_gone or is_decided or thread.person_id in fallen or _has_lost_its_people(thread):
            reading.dealt_with.append(thread)
        elif now and _follow(thread, now):
            reading.changed.append(thread)
    return reading


def exist_in(campaign: Campaign) -> bool:
    """Say whether a campaign has any threads, which is far quicker than reading none in full."""
    return has_any(campaign, EVERY_THREAD)[0]


@prepared
def _open_threads(campaign: Campaign) -> QuerySet[Thread]:
    return campaign.threads.filter(is_over=False).in_full()


def _has_lost_its_people(thread: Thread) -> bool:
    """Say whether its character has left the crew, or its person is deleted or won over."""
    if thread.character and not (thread.character.is_active or thread.arc.lasts):
        return True
    if not (person := thread.person):
        return False
    is_enemy = any(stage.makes == "fight" for stage in thread.arc.stages)
    return bool(person.note.deleted_at) or (is_enemy and person.standing > 0)


def _follow(thread: Thread, now: Thread) -> bool:
    """Give a thread its cause as that reads now, and say whether anything changed."""
    before = [getattr(thread, name) for name in FOLLOWED]
    thread.cause = now.cause
    thread.character = now.character
    thread.names = {"person": thread.names.get("person", "")} | now.names
    thread.is_secret = now.is_secret
    return before != [getattr(thread, name) for name in FOLLOWED]


def catch_up(session: Session) -> Reading:
    """End the threads that have been dealt with, and update the others. Call inside locked()."""
    reading = read(session)
    holding = {each.identity for each in reading.holding}
    for thread in reading.changed:
        thread.save()
    for thread in reading.dealt_with:
        is_paid_up = thread.arc.lasts and thread.identity not in holding
        finish(thread, Consequence.State.WITHDRAWN, rests=not is_paid_up)
    return reading


def review(campaign: Campaign) -> None:
    """Catch up between closings, so that the inbox never proposes what has been dealt with.

    It takes the lock only if there is something to change. While a shore leave is reopened its
    arrears are not yet due, so a thread then waits for the next closing.
    """
    if campaign.archived_at or not (open_threads := _open_threads(campaign)):
        return
    latest = max(each.moved_after for each in open_threads)
    settled = campaign.sessions.played().filter(state=State.SETTLED, number__gte=latest).first()
    if not settled:
        return
    causes = causes_of_kinds(settled, {each.kind for each in open_threads})
    reading = _compare(campaign, open_threads, causes)
    if reading.dealt_with or reading.changed:
        with locked(campaign, settled):
            catch_up(settled)


def finish(thread: Thread, waiting_becomes: Consequence.State, rests: bool = True) -> None:
    """End a thread, and take its proposal out of the inbox. Call inside locked().

    Unless it `rests`, its cause starts another thread as soon as it comes back.
    """
    thread.is_over = True
    if rests:
        latest = thread.campaign.sessions.played().values_list("number", flat=True).first() or 0
        thread.rests_until = latest + REST if thread.arc.recurs else FOREVER
    thread.save()
    thread.consequences.filter(state=Consequence.State.WAITING).update(state=waiting_becomes)


def end(*, thread: Thread, by: Member) -> None:
    """End a thread because the GM says so."""
    by.require_gm()
    with locked(by.campaign, thread):
        if not thread.is_over:
            finish(thread, Consequence.State.DROPPED)
            clear_away(by)


def clear_away(gm: Member) -> None:
    """Clear away what threads that are over made, and nobody used. Call inside locked().

    A job that nobody took or voted for goes to the bin, a fight that nobody touched is deleted, and
    a scene that was not reached is set aside. What is planned for a session to come stays.
    """
    campaign = gm.campaign
    made = campaign.consequences.filter(thread__is_over=True)
    if not made.exists():
        return
    to_come = {"scene__note__session__state__in": (State.PLANNED, State.OPEN)}
    in_a_plan = made.filter(scene__is_played=False, scene__note__deleted_at=None, **to_come)
    unused = made.exclude(thread__in=in_a_plan.values("thread"))
    offers = campaign.jobs.kept().filter(state=JobState.OFFERED, pk__in=unused.values("job"))
    for job in offers.exclude(pk__in=votes.counted_votes(campaign).values("job")):
        with suppress(Conflict):  # A full bin must not hold up a closing.
            notes.delete(note=job.note, by=gm)
        unused.filter(job=job).update(job=None)  # If it is restored, it is the GM's own.
    for fight in campaign.fights.filter(phase=Phase.PREPARED, pk__in=unused.values("fight")):
        if fight.steps.count() == MOVES_IN_A_NEW_FIGHT:
            tracker.delete(combat=fight, by=gm)
    for scene in campaign.scenes.filter(is_played=False, pk__in=unused.values("scene")):
        scenes.mark(scene=scene, is_played=True, by=gm)
        unused.filter(scene=scene).update(scene=None)
