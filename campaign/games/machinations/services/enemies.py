"""The enemies that characters make while carousing, each of whom gets a page as a contact."""

from contextlib import suppress
from datetime import datetime

from django.utils import timezone

from campaign.crews.models import Member, Role
from campaign.games.machinations.models import CarousingResult, StoryHook
from campaign.journal.models import Note, Subject
from campaign.journal.services import notes
from campaign.story.services import standing, ties
from campaign.story.services.introducing import introduce
from rules.errors import Conflict

HOSTILE = -2


def make_for(hook: StoryHook, at: datetime | None = None) -> None:
    """Give a hook its contact, if its outcome made an enemy. Call inside locked().

    They are public, as the story of that night is.
    """
    result = hook.result
    if not (role := result.outcome.enemy):
        return
    at = at or timezone.now()
    campaign = hook.campaign
    title = f"The {role} whom {result.character} crossed"
    note = Note(kind=Subject.PERSON, title=title, body=str(result))
    hook.enemy = introduce(campaign, note, at, role=role.capitalize(), standing=HOSTILE)
    hook.save()
    hook.enemy.standing_changes.create(
        steps=HOSTILE, reason="A night out", session=result.session, at=at
    )
    ends = {"source": ties.pin_of(hook.enemy), "target": ties.pin_of(result.character)}
    campaign.ties.create(label="has a score to settle with", **ends)


def unmake(result: CarousingResult) -> None:
    """Delete the enemy of a night that never happened. A GM can restore the note."""
    campaign = result.campaign
    if enemy := campaign.contacts.kept().filter(story_hooks__result=result).first():
        with suppress(Conflict):  # A full bin must not hold up the closing.
            notes.delete(note=enemy.note, by=campaign.members.get(role=Role.GM))


def make_peace(hook: StoryHook, by: Member) -> None:
    """Bring the enemy of a hook that is being resolved back to indifference."""
    if hook.enemy and hook.enemy.standing < 0:
        standing.move_to(contact=hook.enemy, standing=0, reason="The score is settled", by=by)
