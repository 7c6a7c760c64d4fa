"""A character's arrival at a session: its income, its lifestyle, and last night (M25)."""

from math import ceil

from django.db.models import QuerySet

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.crews.models import Member
from campaign.crews.news import log
from campaign.games.machinations.models import Arrival, Living, Night, Verdict
from campaign.games.machinations.services import businesses, lifestyles, retainers
from campaign.games.machinations.services.sheet_actions import kept_roller, sheet_of
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market.services.purses import purse_of
from campaign.sessions.models import Session
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.content.conditions import CONDITIONS
from rules.machinations.content.stats import Save
from rules.machinations.equipment.holdings import LIFESTYLES

ACCOUNTANTS_RANK = 3
HANGOVER = CONDITIONS["hangover"]
DUES = {
    "income": (Kind.INCOME, "Stipend"),
    "business": (Kind.INCOME, "Business income"),
    "accountant": (Kind.INCOME, "An accountant's savings"),
    "winnings": (Kind.INCOME, "Last night's winnings"),
    "lifestyle": (Kind.DUES, "Lifestyle"),
}


def arrive(session: Session, character: Character, by: Member) -> None:
    campaign = by.campaign
    sheet = sheet_of(character)
    arrival, is_new = session.arrivals.get_or_create(character=character)
    if not is_new:
        return
    saved = 0
    if any(
        each.key == "accountant" and not each.owed for each in retainers.of(campaign, character)
    ):
        is_sharp = kept_roller(character, f"session {session.pk} accountant")(6) <= ACCOUNTANTS_RANK
        saved = is_sharp * max(0, sheet.stipend(ACCOUNTANTS_RANK).value - sheet.income.value)
    takings = sum(each.income for each in businesses.of(character))
    _settle(arrival, by, income=sheet.income.value, business=takings, accountant=saved)
    _collect_winnings(arrival, by)
    if lifestyles.are_on(campaign):
        _live(arrival, by)
    _suffer(arrival, by)


def depart(session: Session, character: Character, by: Member) -> None:
    if not (arrival := session.arrivals.filter(character=character).first()):
        return
    _settle(arrival, by, **dict.fromkeys(DUES, 0))
    if arrival.prepaid:
        Living.objects.filter(character=character).update(prepaid=arrival.prepaid)
    if character.is_active and arrival.hit_points and not health.is_dead(character):
        health.apply_changes(character, {HIT_POINTS: arrival.hit_points}, by)
    nights = character.nights.filter(felt_in=session)
    if any(night.outcome.hangover for night in nights):
        character.conditions.filter(key=HANGOVER.key).delete()
    nights.update(felt_in=None)
    arrival.delete()


def feel_the_night(arrival: Arrival, by: Member) -> None:
    """Apply the accepted carousing results that no session has seen yet."""
    _collect_winnings(arrival, by)
    _suffer(arrival, by)


def _nights_before(arrival: Arrival) -> QuerySet[Night]:
    """Return the accepted nights out that came before the session. A correction arrives late."""
    accepted = arrival.character.nights.filter(verdict=Verdict.ACCEPTED)
    return accepted.filter(session__number__lt=arrival.session.number)


def _suffer(arrival: Arrival, by: Member) -> None:
    character = arrival.character
    nights = _nights_before(arrival).filter(felt_in=None)
    for outcome in (night.outcome for night in nights if character.is_active):
        _wound(arrival, outcome.hit_points, by)
        if outcome.hangover:
            key = HANGOVER.key
            label = HANGOVER.name
            health.add_condition(character=character, key=key, label=label, replacing=[key], by=by)
    nights.update(felt_in=arrival.session)


def _collect_winnings(arrival: Arrival, by: Member) -> None:
    accepted = _nights_before(arrival)
    nights = accepted.filter(felt_in=None) | accepted.filter(felt_in=arrival.session)
    _settle(arrival, by, winnings=sum(night.payout for night in nights))


def _live(arrival: Arrival, by: Member) -> None:
    character = arrival.character
    living = lifestyles.living_of(arrival.character)
    if living.prepaid:
        level = LIFESTYLES[living.prepaid]
        arrival.prepaid = living.prepaid
        living.prepaid = ""
        living.save()
        arrival.save()
    else:
        character.purse.refresh_from_db()
        level = lifestyles.best_affordable(living, character.purse.balance)
        _settle(arrival, by, lifestyle=-level.price)
    said = f"{character} has been living as {level.name}"
    if not level.price:
        dice = kept_roller(character, f"session {arrival.session_id} hunger")
        if not sheet_of(character).roll_save(Save.TOUGHNESS, dice):
            life = character.gauges[HIT_POINTS]
            _wound(arrival, life.current - ceil(life.maximum / 2), by)
            said += ", and starts on half hit points"
    log(by.campaign, f"{said}.")


def _wound(arrival: Arrival, points: int, by: Member) -> None:
    """It always leaves one."""
    if (lost := min(points, arrival.character.gauges[HIT_POINTS].current - 1)) > 0:
        health.apply_changes(arrival.character, {HIT_POINTS: -lost}, by)
        arrival.hit_points += lost
        arrival.save()


def _settle(arrival: Arrival, by: Member, **amounts: int) -> None:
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
