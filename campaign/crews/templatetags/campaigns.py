"""Template tags that need the campaign. Every page has them without loading them."""

from django import template
from django.template import Context
from django.urls import reverse

from campaign.crews.models import Campaign

register = template.Library()


@register.inclusion_tag("crews/tags.html#tab", takes_context=True)
def tab(
    context: Context, route: str, label: str, picture: str, also: str = ""
) -> dict[str, object]:
    """Draw a navigation link, marked as current under its route and in the folders in `also`."""
    url = reverse(route, args=[context["campaign"].pk])
    is_current = _folder_in_campaign(context["request"].path) in (
        _folder_in_campaign(url),
        *also.split(),
    )
    return {"url": url, "label": label, "picture": picture, "is_current": is_current}


def _folder_in_campaign(path: str) -> str:
    """Return "shop" for "/campaigns/1/shop/gear/", and "" for the campaign's home page."""
    return "".join(path.split("/")[3:4])


@register.inclusion_tag("crews/tags.html#money", takes_context=True)
def money(context: Context, amount: int) -> dict[str, object]:
    """Draw an amount of the campaign's money, in gold."""
    return {"shown": context["campaign"].money(amount)}


@register.filter
def as_money(amount: int, campaign: Campaign) -> str:
    return campaign.money(amount)


@register.filter
def as_xp(amount: int, campaign: Campaign) -> str:
    return campaign.xp.show(amount)


@register.filter
def of_game(name: str, campaign: Campaign) -> list[str]:
    """Return, for `include`, the game's own template of this name, or else an empty one."""
    return [f"games/{campaign.game}/{name}.html", "games/nothing.html"]
