"""What Machinations adds to the journal, the briefing and search. See `campaign.games.Lore`."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.urls import reverse

from campaign.characters.models import Character
from campaign.crews.models import Campaign
from campaign.games.machinations.models import Hook, Retainer
from campaign.games.machinations.services import ships
from campaign.market.models import Item
from rules.catalogue import Entry

HOSTILE = Q(night__result__hook__regex="^(Has an enemy|Owes a duel)")


def page_of(item: Item) -> str:
    route = "machinations:craft" if ships.is_craft(item) else "item"
    return reverse(route, args=[item.campaign_id, item.pk])


def bestiary(campaign: Campaign) -> Iterator[tuple[Entry, str]]:
    page = reverse("machinations:bestiary", args=[campaign.pk])
    for menace in campaign.menaces.all():
        about = " ".join([menace.design.get("summary", ""), *menace.design.get("notes", [])])
        yield Entry("", menace.name, about), f"{page}#{menace.key}"


def grudges(campaign: Campaign) -> list[tuple[Character, str]]:
    hooks = campaign.hooks.filter(HOSTILE).select_related("night__character")
    return [(hook.night.character, str(hook)) for hook in hooks]


def loose_ends(campaign: Campaign) -> QuerySet[Hook]:
    """Every hook that is not a grudge."""
    return campaign.hooks.exclude(HOSTILE).select_related("night__character")


def unpaid_retainers(campaign: Campaign) -> QuerySet[Retainer]:
    return campaign.retainers.filter(owed__gt=0).select_related("hired_by")
