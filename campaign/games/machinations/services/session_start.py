"""A character's arrival at a session: its income, its lifestyle, and last night (M25)."""

from math import ceil

from django.db.models import QuerySet

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.crews.models import Member
from campaign.crews.news import log
from campaign.games.machinations.models import Arrival, CarousingResult, Lifestyle, Verdict
from campaign.games.machinations.selectors import holdings
from campaign.games.machinations.selectors.holdings import retainers_of
from campaign.games.machinations.selectors.sheets import sheet_of
from campaign.games.machinations.services import lifestyles
from campaign.games.machinations.services.sheet_actions import kept_roller
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market.services.purses import purse_of
from campaign.sessions.models import Session
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.content.conditions import CONDITIONS
from rules.machinations.content.stats import Save
from rules.machinations.downtime.actions import Gain
from rules.machinations.equipment.holdings import LIFESTYLES

ACCOUNTANTS_RANK = 3
HANGOVER = CONDITIONS["hangover"]
DUES = {
    "income": (Kind.INCOME, "Stipend"),
    "business": (Kind.INCOME, "Business income"),
    "accountant": (Kind.INCOME, "An accountant's savings"),
    "winnings": (Kind.INCOME, "Last night's winnings"),
    "downtime": (Kind.INCOME, "Winnings from downtime"),
    "lifestyle": (Kind.DUES, "Lifestyle"),
}
"""The payments of an arrival, each with its kind and its words in the ledger."""


def arrive(session: Session, character: Character, by: Member) -> None:
    """Apply a character's income, lifestyle and carousing, once. Call inside locked()."""
    campaign = by.campaign
    sheet = sheet_of(character)
    arrival, is_new = session.arrivals.get_or_create(character=character)
    if not is_new:
        return
    saved = _accountants_savings(session, character)
    takings = sum(each.income for each in holdings.businesses_of(character))
    _post_dues(arrival, by, income=sheet.income.value, business=takings, accountant=saved)
    _collect_winnings(arrival, by)
    collect_downtime_winnings(arrival, by)
    if holdings.has_lifestyles(campaign):
        _pay_for_lifestyle(arrival, by)
    _apply_carousing_wounds(arrival, by)


def _accountants_savings(session: Session, character: Character) -> int:
    """Return what a paid-up accountant adds to the stipend, if it makes its roll."""
    hired = retainers_of(character.campaign, character)
    if not any(each.key == "accountant" and not each.owed for each in hired):
        return 0
    if kept_roller(character, f"session {session.pk} accountant")(6) > ACCOUNTANTS_RANK:
        return 0
    sheet = sheet_of(character)
    return max(0, sheet.stipend(ACCOUNTANTS_RANK).value - sheet.income.value)


def depart(session: Session, character: Character, by: Member) -> None:
    """Take back all that `arrive` did for a session. Call inside locked()."""
    if not (arrival := session.arrivals.filter(character=character).first()):
        return
    _post_dues(arrival, by, **dict.fromkeys(DUES, 0))
    if arrival.prepaid:
        Lifestyle.objects.filter(character=character).update(prepaid=arrival.prepaid)
    if character.is_active and arrival.hit_points and not health.is_dead(character):
        health.apply_changes(character, {HIT_POINTS: arrival.hit_points}, by)
    results = character.carousing_results.filter(felt_in=session)
    if any(result.outcome.hangover for result in results):
        character.conditions.filter(key=HANGOVER.key).delete()
    results.update(felt_in=None)
    character.downtimes.filter(paid_in=session).update(paid_in=None)
    arrival.delete()


def apply_carousing(arrival: Arrival, by: Member) -> None:
    """Apply the accepted carousing results that no session has seen yet."""
    _collect_winnings(arrival, by)
    _apply_carousing_wounds(arrival, by)


def collect_downtime_winnings(arrival: Arrival, by: Member) -> None:
    """Pay the accepted winnings of earlier shore leaves that no other session has paid."""
    session = arrival.session
    accepted = arrival.character.downtimes.filter(verdict=Verdict.ACCEPTED)
    accepted.filter(paid_in=None, session__number__lt=session.number).update(paid_in=session)
    won = sum(each.gains.get(Gain.WINNINGS, 0) for each in accepted.filter(paid_in=session))
    _post_dues(arrival, by, downtime=won)


def _accepted_results_before(arrival: Arrival) -> QuerySet[CarousingResult]:
    """Return the character's accepted results from earlier sessions."""
    accepted = arrival.character.carousing_results.filter(verdict=Verdict.ACCEPTED)
    return accepted.filter(session__number__lt=arrival.session.number)


def _apply_carousing_wounds(arrival: Arrival, by: Member) -> None:
    """Deal the wounds and hangovers that no session has seen yet."""
    character = arrival.character
    results = _accepted_results_before(arrival).filter(felt_in=None)
    for outcome in (result.outcome for result in results if character.is_active):
        _wound(arrival, outcome.hit_points, by)
        if outcome.hangover:
            key = HANGOVER.key
            label = HANGOVER.name
            health.add_condition(character=character, key=key, label=label, replacing=[key], by=by)
    results.update(felt_in=arrival.session)


def _collect_winnings(arrival: Arrival, by: Member) -> None:
    """Pay the gambling winnings that belong to this session."""
    accepted = _accepted_results_before(arrival)
    results = accepted.filter(felt_in=None) | accepted.filter(felt_in=arrival.session)
    _post_dues(arrival, by, winnings=sum(result.payout for result in results))


def _pay_for_lifestyle(arrival: Arrival, by: Member) -> None:
    """Use the prepaid lifestyle, or buy the best affordable. The destitute may starve."""
    character = arrival.character
    lifestyle = holdings.lifestyle_of(arrival.character)
    if lifestyle.prepaid:
        level = LIFESTYLES[lifestyle.prepaid]
        arrival.prepaid = lifestyle.prepaid
        lifestyle.prepaid = ""
        lifestyle.save()
        arrival.save()
    else:
        character.purse.refresh_from_db()
        level = lifestyles.best_affordable(lifestyle, character.purse.balance)
        _post_dues(arrival, by, lifestyle=-level.price)
    said = f"{character} has been living as {level.name}"
    if not level.price:
        dice = kept_roller(character, f"session {arrival.session_id} hunger")
        if not sheet_of(character).roll_save(Save.TOUGHNESS, dice):
            life = character.gauges[HIT_POINTS]
            _wound(arrival, life.current - ceil(life.maximum / 2), by)
            said += ", and starts on half hit points"
    log(by.campaign, f"{said}.")


def _wound(arrival: Arrival, points: int, by: Member) -> None:
    """Take hit points, but never the last one, and note them on the arrival."""
    lost = min(points, arrival.character.gauges[HIT_POINTS].current - 1)
    if lost > 0:
        health.apply_changes(arrival.character, {HIT_POINTS: -lost}, by)
        arrival.hit_points += lost
        arrival.save()


def _post_dues(arrival: Arrival, by: Member, **amounts: int) -> None:
    """Bring each named payment of `DUES` to this amount."""
    session = arrival.session
    character = arrival.character
    dues = [
        ledger.Due(
            session.effect(name, character),
            purse_of(by.campaign, character),
            amount,
            DUES[name][0],
            f"{DUES[name][1]} for {session}",
        )
        for name, amount in amounts.items()
    ]
    ledger.settle(by.campaign, dues, by)
