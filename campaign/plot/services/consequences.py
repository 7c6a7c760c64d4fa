"""The GM's answers to a proposed consequence: accept it, edit it, reroll it or drop it."""

from django.utils.text import Truncator

from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.core.limits import LONGEST_NAME
from campaign.core.paths import path_to
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import withdraw
from campaign.journal import markdown
from campaign.journal.models import LONGEST_TITLE
from campaign.journal.services import notes
from campaign.plot.models import Consequence, Headline, Thread
from campaign.plot.selectors.opponents import FOLLOWER, opponents_for
from campaign.plot.selectors.previews import fee_for
from campaign.plot.selectors.setting import usual_fee
from campaign.plot.services import patrons, proposing, threads
from campaign.sessions.selectors.story import escaped
from campaign.story.models import Contact, Job, JobState
from campaign.story.selectors.stat_blocks import MOVE, summary_of
from campaign.story.services import favours, jobs, standing, stat_blocks
from rules.errors import Conflict

LONGEST_WORDS = 1_000
MOST_FOLLOWERS = 6


def accept(*, consequence: Consequence, by: Member) -> Consequence:
    """Make the real things: any person, job, fight or favour, and the news."""
    by.require_gm()
    with locked(by.campaign, consequence):
        thread = _require_waiting(consequence)
        if consequence.needs_a_person:
            thread.person = _make_person(consequence, by)
        if not consequence.is_last_word and (person := thread.living_person):
            _arm(person, by)
        consequence.own_words = consequence.words._asdict()
        _make_the_rest(consequence, by)
        consequence.state = Consequence.State.ACCEPTED
        consequence.save()
        thread.stage = consequence.stage + 1
        thread.save()
        if consequence.is_last_word:
            _have_the_last_word(thread, by)
        _withdraw_notices(by)
        return consequence


def edit(*, consequence: Consequence, by: Member, **words: str) -> Consequence:
    """Change any of its `title`, `text`, `news` and `read_aloud`. With no news, it makes none."""
    by.require_gm()
    with locked(by.campaign, consequence):
        _require_waiting(consequence)
        now = consequence.words._asdict()
        consequence.own_words |= {name: text for name, text in words.items() if text != now[name]}
        consequence.save()
        return consequence


def reroll(*, consequence: Consequence, by: Member) -> Consequence:
    """Propose another version, with someone else if its person is new. Edits are lost."""
    by.require_gm()
    with locked(by.campaign, consequence):
        thread = _require_waiting(consequence)
        if not thread.stage:
            proposing.cast(thread)
            thread.save()
        consequence.version += 1
        consequence.own_words = {}
        consequence.save()
        return consequence


def drop(*, consequence: Consequence, by: Member) -> None:
    """Turn a proposal down, which ends its thread."""
    by.require_gm()
    with locked(by.campaign, consequence):
        threads.end(thread=_require_waiting(consequence), by=by)
        consequence.refresh_from_db()
        _withdraw_notices(by)


def _withdraw_notices(by: Member) -> None:
    """Stop telling the GMs of new consequences, once the last has been answered."""
    if not by.campaign.consequences.filter(state=Consequence.State.WAITING).exists():
        withdraw(by.campaign_id, path_to("inbox", by.campaign_id), "The galaxy remembers")


def delete_headline(*, headline: Headline, by: Member) -> None:
    by.require_gm()
    with locked(by.campaign, headline):
        headline.delete()


def _require_waiting(consequence: Consequence) -> Thread:
    """Refuse one that has been answered, and otherwise return its thread as it is now."""
    if consequence.state != Consequence.State.WAITING:
        raise Conflict(f"“{consequence}” has already been {consequence.state}.")
    consequence.thread = consequence.campaign.threads.in_full().get(pk=consequence.thread_id)
    return consequence.thread


def _make_person(consequence: Consequence, by: Member) -> Contact:
    thread = consequence.thread
    person = patrons.keep_person(
        person=thread.rolled_person, secret=thread.is_hushed, world=consequence.place, by=by
    )
    if any(stage.makes == "fight" for stage in thread.arc.stages):
        standing.move(contact=person, steps=-1, reason=thread.arc.label, is_secret=True, by=by)
    return person


def _arm(person: Contact, by: Member) -> None:
    """Give someone a stat block fit for the crew, unless they have one."""
    if not summary_of(by.campaign, person.stat_block):
        stat_blocks.save(contact=person, stat_block=opponents_for(by.campaign).leader, by=by)


def _make_the_rest(consequence: Consequence, by: Member) -> None:
    words = consequence.words
    thread = consequence.thread
    friend = thread.contact if thread.contact and not thread.contact.note.deleted_at else None
    match consequence.plan.makes:
        case "job":
            consequence.job = _make_job(consequence, thread.living_person or friend, by)
        case "fight" if thread.living_person:
            consequence.fight = _make_fight(words.title, thread.living_person, by)
        case "favour" if friend:
            favours.add(contact=friend, text=words.title, by=by)
    if words.news:
        by.campaign.headlines.create(
            text=words.news, world=consequence.place, after_session=consequence.proposed_after
        )


def _make_job(consequence: Consequence, patron: Contact | None, by: Member) -> Job:
    """Put its job on the board. Players read the offer, and the GM's text is the secret part."""
    words = consequence.words
    is_secret = consequence.thread.is_hushed
    others = by.campaign.notes.kept().without_scenes()
    titles = (others if is_secret else others.filter(secret=False)).values_list("title", flat=True)
    return jobs.add(
        title=markdown.free_name(words.title, {*map(markdown.key, titles)}, LONGEST_TITLE),
        body=escaped(words.read_aloud),
        gm_part=escaped(words.text),
        secret=is_secret,
        patron=patron,
        world=consequence.place,
        reward=fee_for(consequence, usual_fee(by.campaign)),
        by=by,
    )


def _make_fight(title: str, leader: Contact, by: Member) -> Fight:
    """Prepare a fight with the leader, and followers to match the crew's number."""
    campaign = by.campaign
    taken = {*map(markdown.key, campaign.fights.values_list("name", flat=True))}
    name = markdown.free_name(Truncator(title).chars(LONGEST_NAME), taken, LONGEST_NAME)
    fight = tracker.prepare(kind=Fight, name=name, by=by)
    stat_blocks.add_to_fight(contact=leader, fight=fight, by=by)
    count = max(1, min(MOST_FOLLOWERS, campaign.characters.active().count() - 1))
    followers = opponents_for(campaign).follower | {"name": FOLLOWER, "count": count}
    tracker.make_move(combat=fight, move=MOVE, answers=followers, by=by)
    return fight


def _have_the_last_word(thread: Thread, by: Member) -> None:
    """End a thread. A job that it is about, and that is still only on offer, leaves the board."""
    job = thread.job
    if job and job.state == JobState.OFFERED and not job.note.deleted_at:
        notes.delete(note=job.note, by=by)
    threads.finish(thread, Consequence.State.WITHDRAWN)
    threads.clear_away(by)
