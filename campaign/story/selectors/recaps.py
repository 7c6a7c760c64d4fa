"""The parts of a session's story that tell of people, jobs and rewards."""

from collections.abc import Iterator

from django.db.models import Q

from campaign.crews.models import Member, Role
from campaign.sessions.models import Session
from campaign.sessions.selectors.story import escaped, link
from campaign.story.models import Appearance, Contact, Job, Reward
from campaign.story.selectors import appearances
from campaign.story.selectors.rewards import in_words
from rules.wording import listed


def meetings(session: Session) -> Iterator[str]:
    """Yield a paragraph on whom the crew met, in order, and who they had met before."""
    player = Member(campaign=session.campaign, role=Role.PLAYER)
    seen = Appearance.objects.filter(contact__in=session.campaign.contacts.seen_by(player))
    tonight = seen.filter(Q(session=session, fight=None) | Q(fight__fought_in=session))
    met = dict.fromkeys(
        each.contact
        for each in tonight.select_related("contact__note", "fight")
        if appearances.is_known(each, player)
    )
    number = session.number or 0
    earlier = seen.filter(
        Q(session__number__lt=number, fight=None) | Q(fight__fought_in__number__lt=number),
        contact__in=met,
    ).select_related("fight")
    known = {each.contact_id for each in earlier if appearances.is_known(each, player)}
    said = []
    if new := [_introduced(each) for each in met if each.pk not in known]:
        said.append(f"{listed(new)} entered the story.")
    if old := [link(each) for each in met if each.pk in known]:
        said.append(f"{listed(old)} turned up again.")
    if said:
        yield " ".join(said)


def _introduced(contact: Contact) -> str:
    return f"{link(contact)} ({escaped(contact.role)})" if contact.role else link(contact)


def jobs(session: Session) -> Iterator[str]:
    """Yield the jobs that were taken, then the truths that came out, then the jobs that closed."""
    public = session.campaign.jobs.kept().filter(note__secret=False).select_related("patron__note")
    taken = public.filter(taken_in=session).exclude(closed_in=session)
    if named := [_named(job) for job in taken]:
        yield f"There was new work to do: {listed(named)}."
    told = None
    layers = session.revealed_layers.filter(job__in=public).select_related("job__note")
    for layer in layers.order_by("job", "position"):
        if layer.job != told:
            yield f"There was more to {link(layer.job)} than met the eye:"
            told = layer.job
        yield "\n".join(f"> {line}" for line in layer.text.splitlines())
    if closed := [_outcome(job) for job in public.filter(closed_in=session)]:
        yield " ".join(closed)


def _named(job: Job) -> str:
    """Return a link to a job, with its patron if players know them."""
    is_known = job.patron and job.patron.is_public
    return f"{link(job)} for {link(job.patron)}" if is_known else link(job)


def _outcome(job: Job) -> str:
    """Return a recap's sentence on how a job ended."""
    if job.has_failed:
        return f"A job ended in failure: {_named(job)}."
    is_paid = job.payment_id and job.reward
    pay = f" It paid {job.campaign.money(job.reward)}." if is_paid else ""
    return f"A job was done: {_named(job)}.{pay}"


def rewards(session: Session) -> Iterator[str]:
    """Yield a paragraph on the friends, enemies, favours and secrets that were gained."""
    gained = Reward.objects.filter(award__session=session).exclude(contact__note__secret=True)
    gained = gained.select_related("award__session__campaign", "contact__note", "note")
    said = [in_words(each, link, escaped) for each in gained]
    if said:
        yield " ".join(each if each.endswith((".", "!", "?")) else f"{each}." for each in said)
