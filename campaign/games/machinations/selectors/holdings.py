"""What a character or the crew keeps up: businesses, retainers and a lifestyle."""

from campaign.characters.models import Character
from campaign.crews.models import Campaign
from campaign.games.machinations.models import Business, Lifestyle, Retainer
from rules.machinations import house_rules


def businesses_of(owner: Character) -> list[Business]:
    """Return the businesses that a character founded or inherited."""
    running = owner.campaign.businesses.select_related("founder")
    return [each for each in running if each.owner == owner]


def retainers_of(campaign: Campaign, employer: Character | None) -> list[Retainer]:
    """Return the retainers that a character pays or, with none, that the crew does."""
    hired = campaign.retainers.select_related("hired_by")
    return [each for each in hired if each.employer == employer]


def has_lifestyles(campaign: Campaign) -> bool:
    """Return whether the campaign uses the house rule for lifestyles."""
    return house_rules.LIFESTYLES.key in campaign.house_rules


def lifestyle_of(character: Character) -> Lifestyle:
    """Return a character's lifestyle, or an unsaved one at the default."""
    return Lifestyle.objects.filter(character=character).first() or Lifestyle(character=character)
