"""Ending a session together with the fights whose XP has not been awarded."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.sessions import hooks
from campaign.sessions.models import Session
from campaign.sessions.services import reports
from rules.errors import Conflict

Chosen = Mapping[int, Collection[int] | None]
"""By a fight's id, the places of the offers to award. None is for those that it suggests."""


def with_offers(
    session: Session, report: reports.Report, chosen: Chosen, by: Member
) -> reports.Report:
    """Return the report with the chosen offers added. A fight awarded meanwhile adds nothing."""
    if not chosen:
        return report
    attending = reports.attendances_after(session, report)
    added = []
    for fight in hooks.fights.unawarded(by):
        places = chosen.get(fight.id, ())
        for at, offer in enumerate(fight.offers):
            if not (offer.suggested if places is None else at in places):
                continue
            award = dict(offer.award)
            if "characters" in award:
                award["characters"] = [pk for pk in award["characters"] if pk in attending]
                if not award["characters"]:
                    raise Conflict(f"Nobody who fought in {fight.name} is attending {session}.")
            added.append(award)
    return replace(report, add=[*added, *report.add])


def end_session(
    *, session: Session, report: reports.Report, chosen: Chosen, by: Member, **after: Any
) -> None:
    """End a session as `reports.end` does, and award the chosen fights' offers in it."""
    with locked(by.campaign, session):
        report = with_offers(session, report, chosen, by)
        reports.end(session=session, report=report, by=by, **after)
        for fight_id, places in chosen.items():
            is_awarded_here = places is None or len(places) > 0
            hooks.fights.mark_awarded(fight_id, session if is_awarded_here else None, by)
