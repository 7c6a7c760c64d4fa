"""The wounds that companions, retainers and beasts carry from one fight to the next."""

from campaign.combat.selectors.scenes import running_fights
from campaign.core.any_rows import has_any
from campaign.crews.models import Campaign
from campaign.games.machinations.models import Retainer
from campaign.market.models import Item
from rules.fights.roster import Change
from rules.fights.state import add_to_count

RETAINERS = Retainer.objects.all()
BEASTS = Item.objects.filter(goods__kind="beast")


def change_retainer(campaign: Campaign, change: Change) -> None:
    """Save a change to a retainer's wounds, unless it has been dismissed. Call inside locked()."""
    for retainer in campaign.retainers.filter(pk=change.row):
        retainer.spent = add_to_count(retainer.spent, change.key, change.amount)
        retainer.save(update_fields=["spent"])


def heal_retainers_and_beasts(campaign: Campaign) -> None:
    """Heal them all, unless a fight is running. Call inside locked().

    A companion's wounds are kept with its master's, and are healed with them.
    """
    if not any(has_any(campaign, RETAINERS, BEASTS)) or running_fights(campaign):
        return
    campaign.retainers.update(spent={})
    BEASTS.filter(campaign=campaign).update(wear={})
