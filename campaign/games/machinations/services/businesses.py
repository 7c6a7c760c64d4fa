"""Named businesses (M42)."""

from campaign.characters.models import Character
from campaign.characters.services.health import require_free_to_act
from campaign.core.dice import app_dice
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log
from campaign.games.machinations.models import Business
from campaign.games.machinations.selectors.sheets import sheet_of
from campaign.ledger.models import Kind
from campaign.market.services.purses import require_payer, spend
from campaign.market.services.shop import Shop, require_price
from rules.errors import Conflict
from rules.machinations.content.stats import Save

MOST_BUSINESSES = 100


def start(*, owner: Character, name: str, by: Member) -> Activity:
    """Pay the stake for a new business, and roll to see whether it opens."""
    with locked(by.campaign, owner) as campaign:
        return _invest(Business(campaign=campaign, founder=owner, name=name, level=0), by)


def expand(*, business: Business, by: Member, at_most: int | None = None) -> Activity:
    """Pay the stake for a business's next level, and roll to see whether it gets there."""
    with locked(by.campaign, business):
        return _invest(business, by, at_most)


def set_by_hand(
    *, business: Business, owner: Character, name: str, level: int, by: Member
) -> Activity:
    """Let the GM enter or correct a business, with no stake and no roll. Level 0 closes it."""
    by.require_gm()
    with locked(by.campaign, owner) as campaign:
        business.campaign = campaign
        business.founder = owner
        business.name = name
        business.level = level
        if not level:
            campaign.businesses.filter(pk=business.pk).delete()
            return log(by.campaign, f"{business} has closed its doors.", by)
        _save(business)
        return log(by.campaign, f"{owner} owns {business}, at level {level}.", by)


def _invest(business: Business, by: Member, at_most: int | None = None) -> Activity:
    """Spend the next level's stake and make the Logic save. The stake is gone either way."""
    if not (owner := business.owner):
        raise Conflict(f"Nobody inherited {business}. The GM can hand it on.")
    require_payer(owner, by)
    require_free_to_act(owner, by)
    shop = Shop(by.campaign)
    shop.require_open()
    if not (level := business.next_level):
        raise Conflict(f"{business} is as big as a business gets.")
    stake = shop.quote({"kind": "business", "base": level.key}).price.value
    require_price(by.campaign, stake, at_most)
    spend(owner, stake, Kind.DUES, f"Invested in {business}", by)
    said = f"{owner} put {by.campaign.money(stake)} into {business}"
    if not sheet_of(owner).roll_save(Save.LOGIC, app_dice, level.penalty):
        return log(by.campaign, f"{said}, failed the Logic save, and lost the lot.", by)
    business.level = level.level
    _save(business)
    return log(
        by.campaign, f"{said}. It now pays {by.campaign.money(business.income)} a session.", by
    )


def _save(business: Business) -> None:
    """Save a business, unless it is new and the campaign has too many."""
    if not business.pk and business.campaign.businesses.count() >= MOST_BUSINESSES:
        raise Conflict(f"A campaign can have at most {MOST_BUSINESSES} businesses.")
    business.save()
