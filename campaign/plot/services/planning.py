"""Turning the crew's next job and the accepted threads into a session's scenes."""

from django.db.models import Q

from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.plot.models import Consequence
from campaign.plot.selectors import votes
from campaign.plot.selectors.inbox import under_way
from campaign.screen.models import Scene
from campaign.screen.selectors.plan import scenes_of
from campaign.screen.services import scenes
from campaign.sessions.models import Session
from campaign.sessions.selectors.story import escaped, link
from campaign.sessions.services import planning
from campaign.story.models import Job, JobState
from rules.errors import Conflict

LONGEST_OFFER = 2_000
"""A job's text is read aloud unless it is longer than this."""


def next_job(campaign: Campaign) -> Job | None:
    """Return the job that is winning the vote or, with no votes, the newest that the crew has."""
    return votes.winning_job(campaign) or campaign.jobs.kept().filter(state=JobState.TAKEN).last()


def plan_next_session(*, by: Member) -> tuple[Session, list[Scene]]:
    """Add the scenes that the next planned session lacks, and return it with them.

    With no session planned, this plans one for the whole crew.
    """
    by.require_gm()
    with locked(by.campaign) as campaign:
        job = next_job(campaign)
        unplanned = [each for each in under_way(campaign) if not each.is_planned]
        session = campaign.sessions.upcoming().first()
        if not (session or job or unplanned):
            raise Conflict("There is nothing to plan from: no job has a vote, and no thread waits.")
        session = session or planning.plan(
            title=planning.next_title(campaign), attending=campaign.characters.active(), by=by
        )
        added = []
        if job and not any(each.job == job for each in unplanned) and not _has_scene(session, job):
            added.append(scenes.add(session=session, title=str(job), body=_job_scene(job), by=by))
        for each in sorted(unplanned, key=lambda each: _running_order(each, job)):
            body = _thread_scene(each)
            each.scene = scenes.add(session=session, title=str(each), body=body, by=by)
            each.is_planned = True
            each.save()
            added.append(each.scene)
        return session, added


def _running_order(consequence: Consequence, job: Job | None) -> tuple[bool, bool]:
    """Open with the crew's own job, and keep the fights for last."""
    return not (job and consequence.job == job), bool(consequence.fight_id)


def _has_scene(session: Session, job: Job) -> bool:
    is_about_it = Q(note__links__note=job.note) | Q(note__title=job.note.title)
    return scenes_of(session).filter(is_about_it).exists()


def _job_scene(job: Job) -> str:
    """Return a scene in which the crew is briefed. What is read aloud names nothing secret."""
    patron = job.patron if job.patron and not job.patron.note.deleted_at else None
    opening = "The message about the job is short, and asks you to come at once."
    if patron and patron.is_public:
        opening = f"You are shown in to see {escaped(patron)}, and the door is closed behind you."
    offer = job.note.body if len(job.note.body) <= LONGEST_OFFER else ""
    said = "The crew has taken this job." if job.was_taken else "The crew voted for this job."
    return _scene(f"{opening}\n\n{offer}", said, job, patron, job.world)


def _thread_scene(consequence: Consequence) -> str:
    thread = consequence.thread
    words = consequence.words
    said = f"{escaped(words.text)}\n\n*Because:* {escaped(thread.cause)}"
    cast = (thread.living_person, thread.contact, consequence.job, thread.job)
    kept = (each for each in cast if each and not each.note.deleted_at)
    return _scene(escaped(words.read_aloud), said, *kept, consequence.fight, consequence.world)


def _scene(read_aloud: str, said: str, *things: object) -> str:
    """Return a scene's Markdown: a quote to read aloud, the GM's notes, and links for buttons."""
    quote = "\n".join(f"> {line}" for line in read_aloud.strip().splitlines())
    links = " · ".join(dict.fromkeys(link(thing) for thing in things if thing))
    return "\n\n".join(filter(None, [quote, said, links]))
