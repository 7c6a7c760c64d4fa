"""The cost of living (M52)."""

from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log
from campaign.games.machinations.models import Lifestyle
from campaign.games.machinations.selectors.holdings import has_lifestyles, lifestyle_of
from campaign.ledger.models import Kind
from campaign.market.services.purses import require_payer, spend
from campaign.sessions.models import State
from rules.errors import Conflict
from rules.machinations.equipment.holdings import LIFESTYLES, Due


def choose(*, character: Character, lifestyle: str, by: Member) -> Activity:
    """Set the lifestyle that a character will pay for as each session opens."""
    with locked(by.campaign, character):
        require_payer(character, by)
        Lifestyle.objects.update_or_create(character=character, defaults={"chosen": lifestyle})
        return log(by.campaign, f"{character} means to live as {LIFESTYLES[lifestyle].name}.", by)


def pay_ahead(*, character: Character, by: Member) -> Activity:
    """Pay for the next session's lifestyle now, with money that would otherwise evaporate.

    It holds until a session that the character attends.
    """
    with locked(by.campaign, character) as campaign:
        require_payer(character, by)
        if not has_lifestyles(campaign):
            raise Conflict("This campaign does not use lifestyles.")
        if not campaign.sessions.filter(state__in=[State.SHORE_LEAVE, State.CLOSING]).exists():
            raise Conflict("A lifestyle is paid ahead during shore leave.")
        lifestyle = lifestyle_of(character)
        if not (price := lifestyle.still_to_pay):
            raise Conflict(f"{character} has nothing more to pay for next time.")
        spend(character, price, Kind.DUES, f"Lifestyle: {lifestyle}", by)
        lifestyle.prepaid = lifestyle.chosen
        lifestyle.save()
        said = f"{character} paid {campaign.money(price)} ahead to live as {lifestyle}."
        return log(campaign, said, by)


def best_affordable(lifestyle: Lifestyle, purse: int) -> Due:
    """Return the dearest lifestyle that the purse covers, up to the chosen one."""
    most = min(purse, LIFESTYLES[lifestyle.chosen].price)
    return [each for each in LIFESTYLES if each.price <= most][-1]
