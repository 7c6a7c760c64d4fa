"""Reading what really happened from the campaign's rows."""

from collections.abc import Iterator
from itertools import compress

from django.db.models import Exists, OuterRef, QuerySet

from campaign.combat.models import Fight
from campaign.core.any_rows import has_any
from campaign.crews.models import Campaign
from campaign.market.models import Item, Loan
from campaign.market.models.loans import running_loans
from campaign.plot import hooks
from campaign.plot.hooks import Cause, Source
from campaign.plot.models import Clock
from campaign.plot.selectors import fates, votes
from campaign.sessions.models import Session
from campaign.starships.models import Cargo
from campaign.story.models import Contact, Job, JobState
from rules.wording import mid_sentence

HOSTILE = -2
HELPFUL = 2
SESSIONS_TO_IGNORE = 3
"""A job that is still on offer after this many sessions has been ignored."""


def causes_after(session: Session) -> list[Cause]:
    """Return every cause that holds after a session. A standing gives way to what caused it."""
    sources = (*hooks.CAUSES[session.campaign.game], *SHARED)
    has_standings, *has_rows = has_any(session.campaign, *(s.needs for s in (STANDINGS, *sources)))
    causes = [cause for source in compress(sources, has_rows) for cause in source.read(session)]
    if not has_standings:
        return causes
    named = {cause.contact for cause in causes}
    return causes + [
        cause._replace(is_stale=cause.is_stale or cause.contact in named)
        for cause in _standings(session)
    ]


def causes_of_kinds(session: Session, kinds: set[str]) -> list[Cause]:
    """Return at least the causes of these kinds, reading no source that has none of them."""
    sources = (*hooks.CAUSES[session.campaign.game], *SHARED, STANDINGS)
    return [cause for source in sources if source.kinds & kinds for cause in source.read(session)]


def lapsed_pawn(item: Item) -> Cause:
    """Return the cause that an item becomes as it is lost, since it leaves no row behind."""
    said = f"{item.holder or 'The crew'} lost {mid_sentence(item.name)} to the pawnbroker."
    return Cause("pawn", said, character=item.holder, mark=item.name, thing=_the(item.name))


def _arrears(session: Session) -> Iterator[Cause]:
    """Yield a cause of trouble for each loan in arrears."""
    campaign = session.campaign
    for loan in running_loans(campaign):
        if owed := loan.arrears:
            said = f"The loan on {mid_sentence(loan)} is {campaign.money(owed)} in arrears."
            yield Cause("arrears", said, character=loan.debtor, loan=loan, thing=_the(loan.name))


def _escapes(session: Session) -> Iterator[Cause]:
    for fight, name, contact in fates.got_away(session):
        said = f"{name} got away from the fight “{fight}”."
        yield Cause("escaped", said, contact=contact, mark=f"{name} in {fight}", thing=name)


def _failures(session: Session) -> Iterator[Cause]:
    for job in _own_jobs(session.campaign).filter(state=JobState.FAILED):
        said = f"The crew failed the job “{job}”."
        yield Cause("failure", said, job=job, world=job.world, is_stale=_is_old(job, session))


def _ignored_jobs(session: Session) -> Iterator[Cause]:
    """Yield the public jobs that nobody has taken, voted for or written on for a while."""
    campaign = session.campaign
    endings = campaign.sessions.paid().order_by("-number").values_list("ended_at", flat=True)
    if not (since := endings[SESSIONS_TO_IGNORE - 1 : SESSIONS_TO_IGNORE].first()):
        return
    offers = _own_jobs(campaign).filter(state=JobState.OFFERED, note__secret=False)
    unwanted = offers.exclude(pk__in=votes.counted_votes(campaign).values("job"))
    for job in unwanted.filter(note__edited_at__lt=since):
        said = f"Nobody has taken “{job}” in {SESSIONS_TO_IGNORE} sessions or more."
        yield Cause("ignored", said, job=job, world=job.world)


def _contraband(session: Session) -> Iterator[Cause]:
    """Yield a cause of trouble for each lot of contraband in a hold."""
    lots = session.campaign.cargo.filter(is_contraband=True, kilograms__gt=0).exclude(ship=None)
    for lot in lots:
        said = f"There is contraband in the hold: {lot}."
        yield Cause("contraband", said, mark=lot.name, thing=_the(lot.name))


def _standings(session: Session) -> Iterator[Cause]:
    """Yield those who hate the crew, those who love it, and patrons whom it has pleased."""
    campaign = session.campaign
    done = {job.patron_id: job for job in _own_jobs(campaign).filter(state=JobState.DONE)}
    carries_a_thread = Exists(campaign.threads.filter(person=OuterRef("pk")))
    for contact in campaign.contacts.kept().filter(~carries_a_thread).exclude(standing=0):
        step = f"{contact.standing:+} ({contact.standing_name})"
        said = f"The crew’s standing with {mid_sentence(contact)} is {step}."
        if contact.standing <= HOSTILE:
            yield Cause("enmity", said, contact=contact)
        elif contact.standing >= HELPFUL:
            yield Cause("goodwill", said, contact=contact)
        elif contact.standing > 0 and (job := done.get(contact.pk)):
            said = f"The crew finished “{job}” for {mid_sentence(contact)}."
            yield Cause("goodwill", said, contact=contact, is_stale=_is_old(job, session))


def _full_clocks(session: Session) -> Iterator[Cause]:
    for clock in session.campaign.clocks.kept().full():
        whose = f" It belongs to {mid_sentence(clock.owner)}." if clock.owner else ""
        said = f"The clock “{clock}” is full.{whose}"
        if not clock.character:
            yield Cause("clock", said, clock=clock)
        elif clock.character.is_active:
            yield Cause("project", said, character=clock.character, clock=clock)


def _own_jobs(campaign: Campaign) -> QuerySet[Job]:
    """Return the jobs that no thread made, so that threads do not breed."""
    made = campaign.consequences.exclude(job=None).values("job")
    return campaign.jobs.kept().exclude(pk__in=made).select_related("world", "closed_in")


def _is_old(job: Job, session: Session) -> bool:
    """Say whether a job closed before the session that came before this one."""
    return bool(job.closed_in and (job.closed_in.number or 0) < (session.number or 0) - 1)


def _the(name: str) -> str:
    """Return the name of a thing with "The" before it, unless it has an article already."""
    return name if name.lower().startswith(("the ", "a ", "an ")) else f"The {name}"


SHARED = (
    Source({"arrears"}, _arrears, Loan.objects.filter(called_in=False)),
    Source({"escaped"}, _escapes, Fight.objects.all()),
    Source({"failure"}, _failures, Job.objects.filter(state=JobState.FAILED)),
    Source({"ignored"}, _ignored_jobs, Job.objects.filter(state=JobState.OFFERED)),
    Source({"contraband"}, _contraband, Cargo.objects.filter(is_contraband=True)),
    Source({"clock", "project"}, _full_clocks, Clock.objects.all()),
)
STANDINGS = Source({"enmity", "goodwill"}, _standings, Contact.objects.exclude(standing=0))
