"""Taking back a level that a mistaken payout gave. Call everything inside locked()."""

from collections.abc import Iterable

from campaign.characters.models import Character
from campaign.characters.services.revisions import restore
from campaign.crews.models import Member
from campaign.sessions.models import Session
from campaign.sessions.selectors import recap


def take_back(session: Session, characters: Iterable[Character], by: Member) -> None:
    """Roll each character back to its last build at the level that its XP now earns."""
    for character in characters:
        earned = character.earned_level
        revision = character.revisions.filter(level__lte=earned).first()
        if revision and earned < character.level:
            restore(character, revision, f"{session} was corrected.", by)


def correct_recaps(*, character: Character, **signal: object) -> None:
    """Rewrite the recaps that say a character reached a level which it no longer has."""
    for attendance in character.attendances.filter(level_reached__gt=character.level):
        session = attendance.session
        has_risen = character.level > _level_before(session, character)
        attendance.level_reached = character.level if has_risen else None
        attendance.save()
        recap.rewrite(session)


def _level_before(session: Session, character: Character) -> int:
    """Return the level that a character's XP had earned before this session paid it."""
    first_paid = character.xp.incoming.filter(effect=session.effect("xp", character)).last()
    xp = first_paid.destination_balance - first_paid.amount if first_paid else character.xp.balance
    return character.campaign.level_for(character.build, xp)
