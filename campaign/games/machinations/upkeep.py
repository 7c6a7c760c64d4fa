"""Machinations' part in the life of a session. See `campaign.games.Upkeep`."""

from collections import defaultdict
from collections.abc import Mapping

from campaign.characters.models import Character, Condition
from campaign.characters.services.health import is_dead, is_fighting
from campaign.crews.models import Campaign, Member
from campaign.games.machinations.models import Verdict
from campaign.games.machinations.services import carousing, lifestyles, retainers
from campaign.games.machinations.services.arrivals import HANGOVER, arrive, depart
from campaign.ledger.services import Shortfall
from campaign.sessions.models import Session
from rules.errors import Conflict
from rules.machinations.house_rules import COUNTED_NIGHTS, NO_CAROUSING

__all__ = ["ORDERS", "arrive", "close", "depart", "fill", "orders", "stories"]

ORDERS = {"lifestyle": "Pay my lifestyle ahead", "wages": "Pay any wages that are owed"}


def orders(campaign: Campaign) -> dict[str, str]:
    return ORDERS if lifestyles.are_on(campaign) else {"wages": ORDERS["wages"]}


def fill(kind: str, owner: Character | None, by: Member) -> str:
    if kind == "wages":
        return _pay_wages(owner, by)
    if not owner:
        raise Conflict("The crew purse has no lifestyle.")
    if not lifestyles.living_of(owner).still_to_pay:
        return ""
    return lifestyles.pay_ahead(character=owner, by=by)


def _pay_wages(employer: Character | None, by: Member) -> str:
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
    return " ".join(said)


def close(session: Session, losses: Mapping[Character, int]) -> None:
    """Heal the crew, and roll for those who lost money. The dead and the fighting get neither."""
    crew = session.campaign.characters.active()
    ashore = [each for each in crew.with_sheets() if not (is_dead(each) or is_fighting(each))]
    if COUNTED_NIGHTS.key not in session.campaign.house_rules:
        crew.filter(pk__in=[each.pk for each in ashore]).update(spent={})
    Condition.objects.filter(character__attendances__session=session, key=HANGOVER.key).delete()
    if NO_CAROUSING.key not in session.campaign.house_rules:
        carousing.roll_for(session, {who: lost for who, lost in losses.items() if who in ashore})


def stories(session: Session) -> Mapping[Character, list[str]]:
    told = defaultdict(list)
    for night in session.nights.exclude(verdict=Verdict.STRUCK).select_related("character"):
        told[night.character].append(night.outcome.story)
    return told
