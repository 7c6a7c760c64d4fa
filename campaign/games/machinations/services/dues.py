"""What a purse owes in this game apart from loans: wages, carousing debts and a lifestyle."""

from collections.abc import Iterator
from functools import partial

from campaign.characters.models import Character
from campaign.core.any_rows import has_any
from campaign.crews.models import Campaign, Member
from campaign.games.machinations.models import Retainer, StoryHook
from campaign.games.machinations.selectors import holdings
from campaign.games.machinations.services import carousing, lifestyles, retainers
from campaign.market.hooks import Due
from campaign.sessions.models import State

RETAINERS = Retainer.objects.all()
DEBTS = StoryHook.objects.filter(owed__gt=0).select_related("result__character")


def dues_of(campaign: Campaign, payer: Character | None) -> Iterator[Due]:
    """Yield everything that a character's purse, or the crew's, owes and can pay now."""
    has_retainers, has_debts = has_any(campaign, RETAINERS, DEBTS)
    for retainer in holdings.retainers_of(campaign, payer) if has_retainers else ():
        if retainer.owed:
            name = f"Wages for {retainer}"
            pay = partial(_pay_wages, retainer)
            yield Due(f"wages/{retainer.pk}", name, "Owed since pay day.", retainer.owed, pay)
    for hook in DEBTS.filter(campaign=campaign) if has_debts else ():
        if hook.whose == payer:
            pay = partial(_pay_debt, hook)
            yield Due(f"debt/{hook.pk}", "A carousing debt", str(hook), hook.owed, pay)
    on_leave = campaign.sessions.filter(state=State.SHORE_LEAVE)
    if payer and holdings.has_lifestyles(campaign) and on_leave.exists():
        lifestyle = holdings.lifestyle_of(payer)
        if lifestyle.still_to_pay:
            yield Due(
                f"lifestyle/{lifestyle.chosen}",
                f"Lifestyle: {lifestyle}",
                "Rent and food for next session, paid ahead.",
                lifestyle.still_to_pay,
                lambda amount, by: lifestyles.pay_ahead(character=payer, by=by),
                can_be_part_paid=False,
            )


def _pay_wages(retainer: Retainer, amount: int, by: Member) -> None:
    retainers.pay(retainer=retainer, part=amount, by=by)


def _pay_debt(hook: StoryHook, amount: int, by: Member) -> None:
    carousing.pay_debt(hook=hook, part=amount, by=by)
