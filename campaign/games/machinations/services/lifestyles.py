"""The cost of living (M52)."""

from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.crews.news import announce
from campaign.games.machinations.models import Living
from campaign.ledger.models import Kind
from campaign.market.services.purses import require_payer, spend
from campaign.sessions.models import State
from rules.errors import Conflict
from rules.machinations import house_rules
from rules.machinations.equipment.holdings import LIFESTYLES, Due


def are_on(campaign: Campaign) -> bool:
    return house_rules.LIFESTYLES.key in campaign.house_rules


def living_of(character: Character) -> Living:
    return Living.objects.filter(character=character).first() or Living(character=character)


def choose(*, character: Character, lifestyle: str, by: Member) -> str:
    with locked(by.campaign, character):
        require_payer(character, by)
        Living.objects.update_or_create(character=character, defaults={"chosen": lifestyle})
        return announce(f"{character} means to live as {LIFESTYLES[lifestyle].name}.", by)


def pay_ahead(*, character: Character, by: Member) -> str:
    """With money that would otherwise evaporate. It holds until a session that they attend."""
    with locked(by.campaign, character) as campaign:
        require_payer(character, by)
        if not are_on(campaign):
            raise Conflict("This campaign does not use lifestyles.")
        if not campaign.sessions.filter(state__in=[State.SHORE_LEAVE, State.CLOSING]).exists():
            raise Conflict("A lifestyle is paid ahead during shore leave.")
        living = living_of(character)
        if not (price := living.still_to_pay):
            raise Conflict(f"{character} has nothing more to pay for next time.")
        spend(character, price, Kind.DUES, f"Lifestyle: {living}", by)
        living.prepaid = living.chosen
        living.save()
        return announce(f"{character} paid {campaign.money(price)} ahead to live as {living}.", by)


def best_affordable(living: Living, purse: int) -> Due:
    most = min(purse, LIFESTYLES[living.chosen].price)
    return [each for each in LIFESTYLES if each.price <= most][-1]
