"""What happens by itself when a session is settled: clocks tick, and consequences are proposed."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from django.db.models import F, Q
from django.urls import reverse

from campaign.combat.models import Phase
from campaign.core.dice import app_dice
from campaign.crews.models import Campaign, Role
from campaign.crews.news import notify
from campaign.galaxy.selectors.journeys import location
from campaign.market.models import Item
from campaign.plot.models import Consequence, Thread
from campaign.plot.selectors import causes, fates
from campaign.plot.services import clocks, patrons, threads
from campaign.sessions.models import Session
from campaign.story.models import Contact, JobState
from rules.wording import counted

INBOX_SIZE = 5
MOST_OPEN_THREADS = 5
URGENCY_OF_A_STAGE = 15
"""A thread that is under way is this much more pressing for each stage that it has had."""
WEARINESS = 15
"""A new thread is this much less pressing for each of its kind in the last `RECENT` sessions."""
RECENT = 10
SHELF_LIFE = 3
"""A proposal about something that was over at once is withdrawn after this many sessions."""


def note_lapsed_pawn(item: Item) -> None:
    """Keep a lapsed pawn as a thread, for the closing to start or discard. Call inside locked()."""
    if item.campaign.has_downtime:
        threads.thread_of(causes.lapsed_pawn(item), item.campaign).save()


def after_settling(session: Session) -> None:
    """Tick the clocks, move the threads on, and tell the GMs. Call inside locked().

    A cause that finds no room is not kept: it is read again next time, if it still holds.
    """
    campaign = session.campaign
    if not campaign.has_downtime:
        return
    number = session.number or 0
    clocks.tick_after(session)
    reading = threads.catch_up(session)
    if threads.exist_in(campaign):
        _forget(campaign, reading, number)
        threads.clear_away(campaign.members.get(role=Role.GM))
    elif not reading.startable:
        return
    proposed = [_propose(thread, number) for thread in _chosen(campaign, reading, number)]
    campaign.threads.filter(consequences=None).delete()
    if proposed:
        said = f"The galaxy remembers {session}: {counted(len(proposed), 'new consequence')}."
        for gm in campaign.members.present().exclude(role=Role.PLAYER):
            notify(gm.pk, said, reverse("inbox", args=[campaign.pk]))


def _forget(campaign: Campaign, reading: threads.Reading, number: int) -> None:
    """Withdraw stale news, and let a cause that has gone away count afresh if it comes back."""
    old = campaign.consequences.filter(proposed_after__lte=number - SHELF_LIFE)
    for waiting in old.filter(state=Consequence.State.WAITING):
        if not waiting.thread.arc.lasts:
            threads.finish(waiting.thread, Consequence.State.WITHDRAWN)
    holding = {each.identity for each in reading.holding}
    gone = [
        each.pk
        for each in campaign.threads.filter(rests_until=threads.FOREVER)
        if each.arc.lasts and each.identity not in holding
    ]
    campaign.threads.filter(pk__in=gone).update(rests_until=0)


def _chosen(campaign: Campaign, reading: threads.Reading, number: int) -> Iterator[Thread]:
    """Yield the threads to propose a stage of, as far as the inbox has room.

    What a first closing proposed counts against a second, after a reopening.
    """
    taking_room = Q(state=Consequence.State.WAITING) | Q(proposed_after=number)
    taken = campaign.consequences.filter(taking_room).exclude(state=Consequence.State.WITHDRAWN)
    room = INBOX_SIZE - taken.count()
    begun = list(campaign.threads.filter(is_over=False).exclude(consequences=None))
    candidates = [*_due(begun, campaign, number), *_new(campaign, reading, number)]
    lately = campaign.consequences.filter(stage=0, proposed_after__gt=number - RECENT)
    told = Counter(lately.values_list("thread__kind", flat=True))
    proposed: Counter[str] = Counter()
    while room > 0 and candidates:
        lacks_good_news = not any(each.arc.is_good for each in begun)
        is_last_place = room == 1 or len(begun) == MOST_OPEN_THREADS - 1
        thread = max(
            candidates,
            key=lambda each: (
                each.arc.is_good and lacks_good_news and is_last_place,
                -proposed[each.kind],
                _urgency(each, told[each.kind]),
            ),
        )
        candidates = [each for each in candidates if each is not thread]
        if not thread.stage:
            if not _can_start(thread, begun):
                continue
            begun.append(thread)
        proposed[thread.kind] += 1
        room -= 1
        yield thread


def _urgency(thread: Thread, told_lately: int) -> int:
    """Return how pressing a thread is, given how many of its kind have lately begun."""
    if thread.stage:
        return thread.arc.urgency + URGENCY_OF_A_STAGE * thread.stage
    return thread.arc.urgency - WEARINESS * told_lately


def _due(begun: list[Thread], campaign: Campaign, number: int) -> Iterator[Thread]:
    """Yield the threads whose next stage is due. One waits while the crew is dealing with it."""
    if not begun:
        return
    is_busy = (
        Q(stage__gte=F("thread__stage"))  # That stage has been proposed already.
        | Q(job__state=JobState.TAKEN, job__note__deleted_at=None)
        | Q(fight__phase=Phase.RUNNING)
    )
    busy = {*campaign.consequences.filter(is_busy).values_list("thread", flat=True)}
    for thread in begun:
        if thread.pk not in busy and 0 < thread.stage < len(thread.arc.stages):
            wait = thread.arc.stages[thread.stage - 1].sessions_to_wait
            if thread.moved_after + wait <= number:
                yield thread


def _new(campaign: Campaign, reading: threads.Reading, number: int) -> list[Thread]:
    """Return a thread for each cause that has none open or resting."""
    known = campaign.threads.filter(Q(is_over=False) | Q(rests_until__gt=number))
    spoken_for = {each.identity for each in known}
    fresh = {each.identity: each for each in reading.startable if each.identity not in spoken_for}
    return [*known.filter(consequences=None, is_over=False), *fresh.values()]


def _can_start(thread: Thread, begun: list[Thread]) -> bool:
    """Say whether there is room for one more thread, and its contact is not busy in another.

    A full clock is the GM's own plan, so it never waits for another thread to end. A cause that is
    over at once cannot wait, so it may make one thread too many.
    """
    busy = {pk for each in begun for pk in (each.contact_id, each.person_id) if pk}
    alike = sum(each.kind == thread.kind for each in begun)
    most = MOST_OPEN_THREADS if thread.arc.lasts else MOST_OPEN_THREADS + 1
    has_room = len(begun) < most or bool(thread.clock_id)
    return has_room and alike < thread.arc.most and thread.contact_id not in busy


def _propose(thread: Thread, number: int) -> Consequence:
    """Put a thread's next stage in the inbox, in the version after the last that was used."""
    campaign = thread.campaign
    if not thread.stage:
        cast(thread, _old_acquaintance(thread))
    thread.moved_after = number
    thread.save()
    alike = campaign.consequences.filter(thread__kind=thread.kind, stage=thread.stage)
    last = alike.values_list("version", flat=True).last()
    is_known = thread.world and thread.world.is_revealed
    return campaign.consequences.create(
        thread=thread,
        stage=thread.stage,
        version=app_dice(60) if last is None else last + 1,
        proposed_after=number,
        world=thread.world if is_known else location(campaign),
    )


def _old_acquaintance(thread: Thread) -> Contact | None:
    """Return who carried the last thread like this one, if they were only called off.

    So the same collector comes back when a loan falls behind again.
    """
    alike = thread.campaign.threads.filter(kind=thread.kind, contact=thread.contact)
    last = alike.exclude(person=None).last()
    if not (last and last.is_over and not last.rests_until and thread.arc.recurs):
        return None
    person = last.living_person
    if not person or person.standing > 0 or person.is_public == thread.is_hushed:
        return None
    return None if fates.fallen(thread.campaign, {person.pk}) else person


def cast(thread: Thread, known: Contact | None = None) -> None:
    """Choose who would carry a thread: its cause's own contact, someone `known`, or a newcomer.

    This does not save the thread. Call inside locked().
    """
    arc = thread.arc
    thread.person = thread.contact if arc.is_personal else known
    person = patrons.roll_person(thread.campaign)
    changes = {"role": Random(person.face_seed).choice(arc.roles)} if arc.roles else {}
    if thread.person or arc.is_personal:
        changes["name"] = str(thread.person or thread.names.get("thing", person.name))
    person = person.model_copy(update=changes)
    thread.newcomer = person.as_json()
    thread.names["person"] = person.name
