"""What Machinations does as a session opens and as its shore leave closes."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import QuerySet

from campaign.characters.models import Character, Condition, active_characters
from campaign.characters.services.health import is_fighting, living
from campaign.core.prepared import prepared
from campaign.crews.models import Member
from campaign.games.machinations.models import Downtime, Verdict
from campaign.games.machinations.services import (
    carousing,
    downtime_gains,
    downtime_rolls,
    follower_wounds,
    session_start,
)
from campaign.games.machinations.services.session_start import HANGOVER
from campaign.sessions import hooks
from campaign.sessions.models import Session
from rules.machinations.house_rules import COUNTED_NIGHTS, NO_CAROUSING


class Upkeep(hooks.Upkeep):
    def arrive(self, session: Session, character: Character, by: Member) -> None:
        session_start.arrive(session, character, by)

    def depart(self, session: Session, character: Character, by: Member) -> None:
        session_start.depart(session, character, by)

    def before_evaporating(self, session: Session, at_stake: Mapping[Character, int]) -> None:
        downtime_rolls.roll_for(session, at_stake)

    def close(self, session: Session, losses: Mapping[Character, int]) -> None:
        """Heal the crew, and roll for those who lost money, except the dead and the fighting."""
        downtime_gains.end_bonuses(session)
        ashore = living(active_characters(session.campaign))
        if hooks.fights.running(session.campaign):
            ashore = [each for each in ashore if not is_fighting(each)]
        if COUNTED_NIGHTS.key not in session.campaign.house_rules:
            if hurt := [each.pk for each in ashore if each.spent]:
                Character.objects.filter(pk__in=hurt).update(spent={})
            follower_wounds.heal_retainers_and_beasts(session.campaign)
        for hangover in _hangovers(session):
            hangover.delete()
        for each in losses:  # Forgets the sheet that downtime used, and asks nothing.
            each.refresh_from_db(fields=["conditions"])
        if NO_CAROUSING.key not in session.campaign.house_rules:
            carousing.roll_for(
                session, {who: lost for who, lost in losses.items() if who in ashore}
            )

    def stories(self, session: Session) -> Mapping[Character, list[str]]:
        """Return what each character got up to while carousing, for the recap."""
        stories = defaultdict(list)
        for result in carousing.results_of(session):
            if result.verdict != Verdict.STRUCK:
                stories[result.character].append(result.outcome.story)
        return stories

    def paragraphs(self, session: Session) -> list[str]:
        """Return the stories of the downtime that the GM has accepted."""
        accepted = _accepted_downtime(session)
        return ["\n".join(["In port:", *map(str, accepted)])] if accepted else []


@prepared
def _accepted_downtime(session: Session) -> QuerySet[Downtime]:
    return session.downtimes.filter(verdict=Verdict.ACCEPTED).in_full()


@prepared
def _hangovers(session: Session) -> QuerySet[Condition]:
    return Condition.objects.filter(character__attendances__session=session, key=HANGOVER.key)
