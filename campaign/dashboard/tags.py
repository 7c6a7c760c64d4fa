"""The template tags that every page has."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby
from secrets import token_urlsafe
from typing import Any

from django import template
from django.template import Context
from django.template.defaultfilters import date
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timeuntil
from lucide.templatetags.lucide import lucide

from campaign.characters.services.health import is_fighting
from campaign.combat.models import Line
from campaign.crews.models import Campaign
from campaign.ledger.models import Account
from campaign.market.views.shop import Card
from campaign.players.models import MOMENT
from rules.explained import Explained
from rules.money import POINTS, Currency

register = template.Library()
register.filter(is_fighting)


@register.simple_tag
def key() -> str:
    return token_urlsafe(12)


@register.simple_tag(takes_context=True)
def form_keys(context: Context) -> SafeString:
    """What every POST form carries: the CSRF token and a one-use key."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="once" value="{}">',
        context["csrf_token"],
        key(),
    )


@register.inclusion_tag("forms/action.html")
def action(label: str, route: str, *args: object, **looks: object) -> dict[str, object]:
    """A button that posts to a route. It takes a `style`, what it is `about`, and a `confirm`.

    One that pays takes the price shown beside it, as `at_most`. One that only throws dice
    takes `repeats`, so that it throws again after Back.
    """
    query = {"at_most": str(looks["at_most"])} if "at_most" in looks else None
    return {"label": label, "action": reverse(route, args=args, query=query), **looks}


@register.simple_tag(takes_context=True)
def tab(context: Context, route: str, label: str, picture: str, also: str = "") -> SafeString:
    """It is marked on every page under its route, and in the folders that it `also` covers."""
    url = reverse(route, args=[context["campaign"].pk])
    here = context["request"].path
    folder, own = ("".join(path.split("/")[3:4]) for path in (here, url))
    is_current = folder in (own, *also.split())
    current = mark_safe(' aria-current="page"' * is_current)
    return format_html('<a href="{}"{}>{}{}</a>', url, current, icon(picture), label)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    svg = lucide(name, size=20, **{"class": "icon", "aria-hidden": "true"})
    return mark_safe(" ".join(svg.split()))


@register.simple_tag(takes_context=True)
def money(context: Context, amount: int) -> SafeString:
    return format_html('<span class="money">{}</span>', context["campaign"].money(amount))


@register.filter
def as_money(amount: int, campaign: Campaign) -> str:
    return campaign.money(amount)


@register.simple_tag
def amount(account: Account, value: int) -> str:
    return account.show(value)


@register.simple_tag(takes_context=True)
def explained(
    context: Context, total: Explained, title: str, shown: object = None, about: str = ""
) -> SafeString:
    """A number that opens to show its parts, except on paper."""
    shown = total.value if shown is None else shown
    if context.get("on_paper"):
        return format_html('<b class="figure">{}</b>', shown)
    counter: Any = context.render_context.dicts[0]
    counter["explained"] = number = counter.get("explained", 0) + 1
    return format_html(
        '<button type="button" class="figure" popovertarget="{id}">'
        '<span class="sr">{title}: </span>{shown}</button>'
        '<div popover id="{id}" class="parts"><b>{title} {shown}</b>{parts}<p>{about}</p></div>',
        id=f"parts-{number}",
        title=title,
        shown=shown,
        parts=parts(total),
        about=about,
    )


@register.simple_tag
@lru_cache(maxsize=2048)
def parts(total: Explained, currency: Currency = POINTS) -> SafeString:
    rows = (
        (label, "+" * bool(at and value > 0) + currency.figure(value))
        for at, (label, value) in enumerate(total.parts)
    )
    return format_html("<dl>{}</dl>", format_html_join("", "<dt>{}</dt><dd>{}</dd>", rows))


@register.simple_tag
def ware_card(card: Card, query: str) -> SafeString:
    """The shop has some 150 of these, and nearly all of their text is the same on each visit."""
    listing = card.listing
    entry = card.listing.entry
    style = "money" if card.is_affordable else "muted"
    face = _face(entry.name, listing.cost, style, entry.summary, " · ".join(listing.features))
    key = escape(listing.key)
    button = _buy_button(f"{listing.key}@{listing.price}", entry.name) if card.has_button else ""
    return mark_safe(f'<li id="{key}"><a href="{key}/{escape(query)}">{face}</a>{button}</li>')


@lru_cache(maxsize=1024)
def _face(name: str, cost: str, style: str, summary: str, features: str) -> str:
    facts = features and format_html('<p class="facts">{}</p>', features)
    return format_html(
        '<b>{}</b><span class="{}">{}</span><p>{}</p>{}', name, style, cost, summary, facts
    )


@lru_cache(maxsize=1024)
def _buy_button(key: str, name: str) -> str:
    return format_html('<button name="buy" value="{}" aria-label="Buy {}">Buy</button>', key, name)


@register.filter
def as_xp(amount: int, campaign: Campaign) -> str:
    return campaign.xp.show(amount)


@register.filter
def of_game(name: str, campaign: Campaign) -> list[str]:
    """For `include`: the game's own version of a piece of a page, or else nothing."""
    return [f"games/{campaign.game}/{name}.html", "games/nothing.html"]


@register.filter
def chance(odds: Fraction) -> str:
    """Exact, and as a percentage that is never rounded to impossible or certain."""
    if odds in (0, 1):
        return "certain" if odds else "impossible"
    percent = f"{float(odds):.1%}".replace("100.0%", "over 99.9%")
    return f"{odds} ({'under 0.1%' if percent == '0.0%' else percent})"


@register.filter
def in_reading_order(lines: Iterable[Line]) -> list[Line]:
    """The newest step first, and the lines of each step as they happened."""
    steps = groupby(lines, lambda line: line.at)
    return [line for _, step in steps for line in reversed([*step])]


@register.filter
def signed(number: int) -> str:
    return f"{number:+}"


@register.filter(expects_localtime=True)
def moment(when: datetime) -> str:
    return date(when, MOMENT)


@register.filter
def time_left(deadline: datetime) -> str:
    """Return the time to a deadline in words or, in its last hour, as minutes and seconds."""
    seconds = max(0, int((deadline - timezone.now()).total_seconds()))
    return timeuntil(deadline) if seconds >= 3600 else f"{seconds // 60}:{seconds % 60:02}"


@register.filter
def percent_of(value: int, span: tuple[int, int]) -> int:
    start, end = span
    return max(0, min(100, 100 * (value - start) // (end - start or 1)))


@register.filter
def at(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key) or ""
