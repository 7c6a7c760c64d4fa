"""Template tags that need the campaign. Every page has them without loading them."""

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.core.paths import path_to
from campaign.core.templatetags.common import icon
from campaign.crews.models import Campaign

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: Context, route: str, label: str, picture: str, also: str = "") -> SafeString:
    """Draw a navigation link, marked as current under its route and in the folders in `also`."""
    url = path_to(route, context["campaign"].pk)
    is_current = _folder_in_campaign(context["request"].path) in (
        _folder_in_campaign(url),
        *also.split(),
    )
    current = SafeString(' aria-current="page"' if is_current else "")
    return format_html('<a href="{}"{}>{}{}</a>', url, current, icon(picture), label)


def _folder_in_campaign(path: str) -> str:
    """Return "shop" for "/campaigns/1/shop/gear/", and "" for the campaign's home page."""
    return "".join(path.split("/")[3:4])


@register.simple_tag(takes_context=True)
def money(context: Context, amount: int) -> SafeString:
    """Draw an amount of the campaign's money, in gold."""
    return format_html('<span class="money">{}</span>', context["campaign"].money(amount))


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
