"""A job's life: offered, taken, then done or failed. Each step can be undone."""

from collections.abc import Mapping
from typing import Any

from django.utils.text import Truncator, capfirst

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import log
from campaign.encounters.services.charts import overwritten
from campaign.journal.models import Note, Subject
from campaign.journal.services import notes
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.sessions.models import Award, Session
from campaign.sessions.services import reports, stories
from campaign.story.models import Job, JobState, RewardKind, StandingChange
from campaign.story.services import payments, standing
from rules.dice import rolling_for
from rules.errors import Conflict, Fault, Invalid

NOTE_FIELDS = ("title", "body", "gm_part", "secret")


def add(*, by: Member, **fields: Any) -> Job:
    """Write a job's note, and give it any of the other fields that `edit` takes."""
    by.require_gm()
    contents = {name: fields.pop(name) for name in NOTE_FIELDS if name in fields}
    with locked(by.campaign):
        return edit(job=notes.write(kind=Subject.JOB, by=by, **contents).job, by=by, **fields)


def edit(
    *,
    job: Job,
    by: Member,
    state: str = "",
    twists: Mapping[str, str] | None = None,
    **changes: Any,
) -> Job:
    """Change the given fields of a job and its note, any of its own `twists`, and its `state`."""
    by.require_gm()
    contents = {name: changes.pop(name) for name in NOTE_FIELDS if name in changes}
    with locked(by.campaign, job, changes.get("patron"), changes.get("world")):
        if contents:
            notes.edit(note=job.note, by=by, **contents)
        _require_unpaid(job, changes)
        for name, value in changes.items():
            setattr(job, name, value)
        job.own_twists = overwritten(job.own_twists, twists or {})
        _check_terms(job)
        job.save()
        if state and state != job.state:
            _bring_to(job, state, by)
        retell(job)
        return job


def _require_unpaid(job: Job, changes: Mapping[str, Any]) -> None:
    """Refuse to change an amount that has been paid."""
    changed = {name for name, value in changes.items() if getattr(job, name) != value}
    if job.payment_id and changed & {"reward", "advance"}:
        raise Conflict("This job has been paid. To change its pay, first remove that award.")
    if job.was_taken and "advance" in changed:
        raise Conflict("An advance is paid on taking. To change it, put the job back on offer.")


def _check_terms(job: Job) -> None:
    if job.advance:
        job.campaign.require_money()
    if job.advance > job.reward:
        raise Invalid(Fault("advance", "The advance is part of the reward, so it cannot be more."))
    if not job.campaign.has_money and job.reward > payments.MOST_XP:
        raise Invalid(Fault("reward", f"Enter at most {job.campaign.money(payments.MOST_XP)}."))
    if job.kilograms and not job.cargo:
        raise Invalid(Fault("cargo", "Say what the cargo is."))
    if job.berths and not job.passengers:
        raise Invalid(Fault("passengers", "Say who the passengers are."))


def _bring_to(job: Job, state: str, by: Member) -> None:
    """Take whichever steps lead to a state. `done` closes the job without paying it."""
    if job.is_closed:
        reopen(job=job, by=by)
    if state == JobState.OFFERED and job.was_taken:
        put_back(job=job, by=by)
    elif state == JobState.TAKEN and not job.was_taken:
        take(job=job, by=by)
    elif state == JobState.FAILED:
        fail(job=job, by=by)
    elif state == JobState.DONE:
        tick_as_done(job)


def take(*, job: Job, by: Member) -> str:
    """Take a job for the crew, and pay any advance into the crew purse. Return what happened."""
    with locked(by.campaign, job) as campaign:
        require_visible(job, by)
        _require_state(job, JobState.OFFERED)
        job.was_taken = True
        job.taken_in = campaign.sessions.in_play().first()
        move_to(job, JobState.TAKEN)
        said = f"The crew took {job.public_title}."
        if job.advance:
            _move_advance(job, job.advance, f"Advance on {job.public_title}", by)
            said += f" An advance of {campaign.money(job.advance)} is in the crew purse."
        return announce(job, said, by)


def put_back(*, job: Job, by: Member) -> str:
    """Undo taking a job. Its advance goes back, so the crew purse must still hold that much."""
    by.require_gm()
    with locked(by.campaign, job):
        _require_state(job, JobState.TAKEN)
        session = job.taken_in
        job.was_taken = False
        job.taken_in = None
        move_to(job, JobState.OFFERED)
        stories.retell([session])
        if job.advance:
            _move_advance(job, -job.advance, f"Returned the advance on {job.public_title}", by)
        return announce(job, f"{capfirst(job.public_title)} is on offer again.", by)


def _move_advance(job: Job, change: int, reason: str, by: Member) -> None:
    ledger.post(ledger.crew_purse(job.campaign), change, kind=Kind.INCOME, reason=reason, by=by)


def pay(*, job: Job, by: Member, session: Session | None = None) -> Award:
    """Put a job's pay into a session as an award: by default, the one that is under way."""
    by.require_gm()
    with locked(by.campaign, job) as campaign:
        _require_can_be_paid(job)
        award = reports.add_award(
            session=session or payments.paying_session(campaign),
            award={"kind": RewardKind.JOB, "job": job.pk},
            by=by,
        )
        job.refresh_from_db()
        return award


def close_as_paid(job: Job, award: Award, by: Member) -> None:
    """Close a job whose pay has become this award, and raise the standing. Call inside locked()."""
    _require_can_be_paid(job)
    payments.require_can_change(award.session, job.balance)
    ticked_in = job.closed_in
    job.payment = award
    job.standing_change = _move_standing(job, job.standing_steps, by)
    move_to(job, JobState.DONE, award.session)
    retell(job)
    stories.retell([ticked_in])
    announce(job, f"{award}.", by)


def undo_payment(job: Job, by: Member) -> None:
    """Open a job again, since the award that paid it is being removed. Call inside locked()."""
    assert job.payment
    payments.require_can_change(job.payment.session, job.payment.loot)
    job.payment = None
    _open_again(job, by)


def fail(*, job: Job, by: Member) -> str:
    """Close a job unpaid, and lower its patron's standing. The crew keeps any advance."""
    by.require_gm()
    with locked(by.campaign, job) as campaign:
        _require_state(job, JobState.OFFERED, JobState.TAKEN)
        job.standing_change = _move_standing(job, -job.standing_steps, by)
        move_to(job, JobState.FAILED, campaign.sessions.in_play().first())
        retell(job)
        return announce(job, f"The crew failed {job.public_title}.", by)


def tick_as_done(job: Job) -> None:
    """Close a job with no pay and no change of standing. Call inside locked()."""
    move_to(job, JobState.DONE, job.campaign.sessions.in_play().first())


def reopen(*, job: Job, by: Member) -> str:
    """Open a job that failed, or was ticked as done. A player can only undo the tick."""
    with locked(by.campaign, job):
        _require_state(job, JobState.DONE, JobState.FAILED)
        if job.payment:
            session = job.payment.session
            raise Conflict(f"This job was paid. It reopens if its award is removed from {session}.")
        if job.has_failed:
            by.require_gm()
        return _open_again(job, by)


def _open_again(job: Job, by: Member) -> str:
    session = job.closed_in
    if job.standing_change:
        standing.take_back(change=job.standing_change, by=by)
        job.standing_change = None
    move_to(job, JobState.TAKEN if job.was_taken else JobState.OFFERED)
    stories.retell([session])
    return announce(job, f"{capfirst(job.public_title)} is open again.", by)


def roll_twist(*, job: Job, by: Member) -> int:
    """Roll for which of a job's six twists is the real one, and return its number."""
    by.require_gm()
    with locked(by.campaign, job):
        job.twist = rolling_for("The twist", by.roll)(len(job.twists))
        job.save()
        return job.twist


def retell(job: Job) -> None:
    """Word afresh what players read of a job elsewhere: its award, its reason and its recaps.

    Call inside locked().
    """
    title = job.public_title
    if award := job.payment:
        pay = f": {job.campaign.money(job.balance)}" if job.balance else ""
        award.label = f"Paid for {title}{pay}"
        award.save(update_fields=["label"])
    if change := job.standing_change:
        verb = "Failed" if job.has_failed else "Did"
        change.reason = Truncator(f"{verb} {title}").chars(250)
        change.save(update_fields=["reason"])
    revealed_in = job.campaign.sessions.filter(revealed_layers__job=job)
    stories.retell({job.taken_in, job.closed_in, *revealed_in})


def announce(job: Job, said: str, by: Member) -> str:
    """Log what happened to a job, unless it is secret. Return the words."""
    if job.is_public:
        log(job.campaign, said, by)
    return said


def require_visible(job: Job, by: Member) -> None:
    """Refuse a job that has been deleted or made secret since the page was drawn."""
    if not job.is_seen_by(by):
        raise Conflict("That is gone: someone got there first.")


def _require_state(job: Job, *states: JobState) -> None:
    if job.state not in states:
        now = "on offer" if job.state == JobState.OFFERED else f"already {job.state}"
        raise Conflict(f"“{job}” is {now}.")


def _require_can_be_paid(job: Job) -> None:
    if job.payment:
        raise Conflict(f"“{job}” has already been paid, in {job.payment.session}.")
    if job.has_failed:
        raise Conflict(f"“{job}” was failed. Reopen it first.")


def _move_standing(job: Job, steps: int, by: Member) -> StandingChange | None:
    return standing.move(contact=job.patron, steps=steps, by=by) if job.patron and steps else None


def move_to(job: Job, state: JobState, closed_in: Session | None = None) -> None:
    """Save a job in a new state, and keep its note's `done` in step."""
    job.state = state
    job.closed_in = closed_in
    job.save()
    job.note.done = job.is_closed
    Note.objects.filter(pk=job.note_id).update(done=job.is_closed)
