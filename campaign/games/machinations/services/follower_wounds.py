"""The wounds that companions, retainers and beasts carry from one fight to the next."""

from campaign.combat.selectors.scenes import running_fights
from campaign.crews.models import Campaign
from rules.fights.roster import Change
from rules.fights.state import add_to_count


def change_retainer(campaign: Campaign, change: Change) -> None:
    """Save a change to a retainer's wounds, unless it has been dismissed. Call inside locked()."""
    for retainer in campaign.retainers.filter(pk=change.row):
        retainer.spent = add_to_count(retainer.spent, change.key, change.amount)
        retainer.save(update_fields=["spent"])


def heal_retainers_and_beasts(campaign: Campaign) -> None:
    """Heal them all, unless a fight is running. Call inside locked().

    A companion's wounds are kept with its master's, and are healed with them.
    """
    if running_fights(campaign):
        return
    campaign.retainers.update(spent={})
    campaign.items.filter(goods__kind="beast").update(wear={})
