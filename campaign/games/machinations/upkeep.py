"""Machinations' own standing orders, and what it does as a session opens and closes."""

from collections import defaultdict
from collections.abc import Mapping

from campaign.characters.models import Character, Condition
from campaign.characters.services.health import is_dead, is_fighting
from campaign.crews.models import Campaign, Member
from campaign.games.machinations.models import Verdict
from campaign.games.machinations.services import arrivals, carousing, lifestyles, retainers
from campaign.games.machinations.services.arrivals import HANGOVER
from campaign.ledger.services import Shortfall
from campaign.market.models import Order
from campaign.sessions import hooks
from campaign.sessions.models import Session
from rules.errors import Conflict
from rules.machinations.house_rules import COUNTED_NIGHTS, NO_CAROUSING

ORDERS = {"lifestyle": "Pay my lifestyle ahead", "wages": "Pay any wages that are owed"}


def offered_orders(campaign: Campaign) -> dict[str, str]:
    return ORDERS if lifestyles.are_on(campaign) else {"wages": ORDERS["wages"]}


def fill_order(order: Order, by: Member) -> list[str]:
    owner = order.owner
    if order.kind == "wages":
        return _pay_wages(owner, by)
    if not owner:
        raise Conflict("The crew purse has no lifestyle.")
    if not lifestyles.living_of(owner).still_to_pay:
        return []
    return [lifestyles.pay_ahead(character=owner, by=by)]


def _pay_wages(employer: Character | None, by: Member) -> list[str]:
    """Pay each retainer in turn while the purse lasts. If it pays nobody, the order has failed."""
    said: list[str] = []
    for retainer in retainers.of(by.campaign, employer):
        try:
            if retainer.owed:
                said.append(retainers.pay(retainer=retainer, by=by))
        except Shortfall:
            if not said:
                raise
            said.append(f"Nothing was left for {retainer}.")
    return said


class Upkeep(hooks.Upkeep):
    def arrive(self, session: Session, character: Character, by: Member) -> None:
        arrivals.arrive(session, character, by)

    def depart(self, session: Session, character: Character, by: Member) -> None:
        arrivals.depart(session, character, by)

    def close(self, session: Session, losses: Mapping[Character, int]) -> None:
        """Heal the crew, and roll for those who lost money, except the dead and the fighting."""
        crew = session.campaign.characters.active()
        ashore = [each for each in crew.with_sheets() if not (is_dead(each) or is_fighting(each))]
        if COUNTED_NIGHTS.key not in session.campaign.house_rules:
            crew.filter(pk__in=[each.pk for each in ashore]).update(spent={})
        Condition.objects.filter(character__attendances__session=session, key=HANGOVER.key).delete()
        if NO_CAROUSING.key not in session.campaign.house_rules:
            carousing.roll_for(
                session, {who: lost for who, lost in losses.items() if who in ashore}
            )

    def stories(self, session: Session) -> Mapping[Character, list[str]]:
        told = defaultdict(list)
        for night in session.nights.exclude(verdict=Verdict.STRUCK).select_related("character"):
            told[night.character].append(night.outcome.story)
        return told
