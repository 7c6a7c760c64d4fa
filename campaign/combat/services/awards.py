"""Turning what was defeated in a fight into a session's awards."""

from collections.abc import Collection

from campaign.combat.models import Fight, Phase
from campaign.combat.selectors.scenes import scene_of
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.sessions.models import Session
from campaign.sessions.services import awards
from rules.errors import Conflict, Fault, Invalid
from rules.fights.scene import Offer
from rules.parsing import Json


def unawarded(by: Member) -> dict[Fight, list[Offer]]:
    """Return the finished fights with something left to award, oldest first, and their offers."""
    by.require_gm()
    waiting = by.campaign.fights.filter(phase=Phase.OVER, is_awarded=False).reverse()
    offers = {fight: scene_of(fight, by).offers() for fight in waiting}
    return {fight: each for fight, each in offers.items() if each}


def award(*, fight: Fight, by: Member, chosen: Collection[int] | None = None) -> Session | None:
    """Log a finished fight's offers in the open session, once. Return it, if any were logged.

    `chosen` are their places in the fight's list. With None, the suggested ones are logged.
    """
    by.require_gm()
    with locked(by.campaign, fight) as campaign:
        if not fight.awaits_award:
            raise Conflict(f"{fight} {'has been awarded' if fight.is_awarded else 'is not over'}.")
        offers = dict(enumerate(scene_of(fight, by).offers()))
        if chosen is None:
            chosen = [place for place, offer in offers.items() if offer.suggested]
        if set(chosen) - offers.keys():
            raise Invalid(Fault("offers", "That is not one of this fight's offers."))
        session = None
        if chosen:
            session = campaign.sessions.in_play().first()
            if not session:
                raise Conflict("No session is in play. Open one: this offer will keep.")
            fight.session = session
            for place in sorted(set(chosen)):
                earned = _for_attendees(offers[place].award, session)
                awards.log_award(session=session, award=earned, by=by)
        fight.is_awarded = True
        fight.save()
        fight.steps.all().delete()
        return session


def _for_attendees(award: Json, session: Session) -> Json:
    """Narrow an offer's award to those of its characters who attend the session."""
    if "characters" not in award:
        return award
    rows = session.attendances.filter(character__in=award["characters"])
    if not (fighters := list(rows.values_list("character", flat=True))):
        raise Conflict(f"Nobody who fought is attending {session}. Set its attendance first.")
    return award | {"characters": fighters}
