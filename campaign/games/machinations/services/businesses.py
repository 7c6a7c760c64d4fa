"""Named businesses (M42)."""

from campaign.characters.models import Character
from campaign.characters.services.health import require_free
from campaign.core.dice import app_dice
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import announce
from campaign.games.machinations.models import Business
from campaign.games.machinations.services.sheet_actions import sheet_of
from campaign.ledger.models import Kind
from campaign.market.services.purses import require_payer, spend
from campaign.market.services.shop import Shop, require_price
from rules.errors import Conflict
from rules.machinations.content.stats import Save

MOST_BUSINESSES = 100


def of(owner: Character) -> list[Business]:
    running = owner.campaign.businesses.select_related("founder")
    return [each for each in running if each.owner == owner]


def found(*, owner: Character, name: str, by: Member) -> str:
    with locked(by.campaign, owner) as campaign:
        return _invest(Business(campaign=campaign, founder=owner, name=name, level=0), by)


def expand(*, business: Business, by: Member, at_most: int | None = None) -> str:
    with locked(by.campaign, business):
        return _invest(business, by, at_most)


def decree(*, business: Business, owner: Character, name: str, level: int, by: Member) -> str:
    """The GM's word on a business, new or old, with no stake and no roll. Level 0 closes it."""
    by.require_gm()
    with locked(by.campaign, owner) as campaign:
        business.campaign = campaign
        business.founder = owner
        business.name = name
        business.level = level
        if not level:
            campaign.businesses.filter(pk=business.pk).delete()
            return announce(f"{business} has closed its doors.", by)
        _save(business)
        return announce(f"{owner} owns {business}, at level {level}.", by)


def _invest(business: Business, by: Member, at_most: int | None = None) -> str:
    """The stake is gone whether or not the Logic save is made."""
    if not (owner := business.owner):
        raise Conflict(f"Nobody inherited {business}. The GM can hand it on.")
    require_payer(owner, by)
    require_free(owner, by)
    shop = Shop(by.campaign)
    shop.require_open()
    if not (level := business.next_level):
        raise Conflict(f"{business} is as big as a business gets.")
    stake = shop.quote({"kind": "business", "base": level.key}).price.value
    require_price(by.campaign, stake, at_most)
    spend(owner, stake, Kind.DUES, f"Invested in {business}", by)
    said = f"{owner} put {by.campaign.money(stake)} into {business}"
    if not sheet_of(owner).roll_save(Save.LOGIC, app_dice, level.penalty):
        return announce(f"{said}, failed the Logic save, and lost the lot.", by)
    business.level = level.level
    _save(business)
    return announce(f"{said}. It now pays {by.campaign.money(business.income)} a session.", by)


def _save(business: Business) -> None:
    if not business.pk and business.campaign.businesses.count() >= MOST_BUSINESSES:
        raise Conflict(f"A campaign can have at most {MOST_BUSINESSES} businesses.")
    business.save()
