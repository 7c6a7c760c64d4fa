"""Template tags that every page has without loading them."""

import re
from collections.abc import Mapping
from datetime import datetime
from fractions import Fraction
from functools import cache
from secrets import token_urlsafe
from typing import Any

from django import template
from django.template import Context
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timeuntil
from lucide.templatetags.lucide import lucide

from campaign.core.formats import MOMENT
from campaign.core.markup import markup
from campaign.core.paths import path_to
from campaign.core.slots import render_slot
from rules.catalogue import Entry
from rules.explained import Explained
from rules.goods import Quote
from rules.money import POINTS, Currency

register = template.Library()

STROKE_STYLE = re.compile(r' fill="none" stroke="currentColor"[^>]* stroke-linejoin="round"')
"""What every Lucide icon repeats. `theme.css` says it once for them all."""


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str) -> SafeString:
    """Draw whatever other apps have registered for this place in the page."""
    return mark_safe(render_slot(name, context))


@register.simple_tag
def key() -> str:
    """Return a new one-use key, which keeps a form that is sent twice from acting twice."""
    return token_urlsafe(12)


@register.simple_tag
def url(route: str, *args: object) -> str:
    """Return a route's path. It stands in for Django's tag, which works each out afresh."""
    return path_to(route, *args)


@register.inclusion_tag("core/tags.html#form-keys")
def form_keys() -> dict[str, object]:
    """Draw what every POST form carries: the CSRF token and a one-use key."""
    return {}


@register.inclusion_tag("forms/action.html")
def action(label: str, route: str, *args: object, **options: object) -> dict[str, object]:
    """Draw a button that posts to a route. It takes a `style`, what it is `about`, and a `confirm`.

    One that pays takes the price shown beside it, as `at_most`. One that only throws dice
    takes `repeats`, so that it throws again after Back. One that may wait for the site, while a
    device is offline, takes its name in the list of those as `waits`.
    """
    query = f"?at_most={options['at_most']}" if "at_most" in options else ""
    return {"label": label, "action": path_to(route, *args) + query, **options}


@register.simple_tag
def homebrew_mark(entry: Entry | Quote | None) -> str:
    """Draw the badge that follows the name of a campaign's own entry, or nothing for a book's."""
    is_own = entry and entry.is_homebrew
    return markup("homebrew-mark") if is_own else ""


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """Draw the Lucide icon of this name, hidden from screen readers."""
    svg = lucide(name, size=20, **{"class": "icon", "aria-hidden": "true"})
    svg = STROKE_STYLE.sub("", " ".join(svg.split()))
    return mark_safe(svg.replace("> <", "><").replace(" />", "/>"))


@register.simple_tag(takes_context=True)
def explained(
    context: Context, total: Explained, title: str, shown: object = None, about: str = ""
) -> SafeString:
    """Draw a number that opens to show its parts, except on paper."""
    shown = str(total.value if shown is None else shown)
    if context.get("on_paper"):
        return markup("figure", shown=shown)
    whole_page: Any = context.render_context.dicts[0]
    whole_page["explained"] = whole_page.get("explained", 0) + 1
    place = f"parts-{whole_page['explained']}"
    return markup(
        "explained", id=place, title=str(title), shown=shown, parts=parts(total), about=str(about)
    )


@register.simple_tag
def parts(total: Explained, currency: Currency = POINTS) -> SafeString:
    """Draw the labelled parts of a total. Each after the first has its sign."""
    rows: list[tuple[str, str]] = []
    for label, value in total.parts:
        sign = "+" if rows and value > 0 else ""
        rows.append((label, sign + currency.figure(value)))
    return markup("parts", rows=tuple(rows))


@register.filter
def chance(odds: Fraction) -> str:
    """Return odds as a fraction, with a percentage that never rounds to impossible or certain."""
    if odds in (0, 1):
        return "certain" if odds else "impossible"
    percent = f"{float(odds):.1%}".replace("100.0%", "over 99.9%")
    return f"{odds} ({'under 0.1%' if percent == '0.0%' else percent})"


@register.filter
def percent(odds: Fraction) -> str:
    """Return odds as a whole percentage, which never rounds to impossible or certain."""
    whole = round(100 * odds)
    return f"{whole if odds in (0, 1) else min(99, max(1, whole))}%"


@register.filter
def signed(number: int) -> str:
    return f"{number:+}"


@register.filter(expects_localtime=True)
def moment(when: datetime) -> str:
    """Return a date and time in words, in the visitor's time zone."""
    return date(when, MOMENT)


@register.filter
def time_left(deadline: datetime) -> str:
    """Return the time to a deadline in words or, in its last hour, as minutes and seconds."""
    seconds = max(0, int((deadline - timezone.now()).total_seconds()))
    return timeuntil(deadline) if seconds >= 3600 else f"{seconds // 60}:{seconds % 60:02}"


@register.filter
def percent_of(value: int, span: tuple[int, int]) -> int:
    """Return how far the value is from the span's start to its end, from 0 to 100."""
    start, end = span
    return max(0, min(100, 100 * (value - start) // (end - start or 1)))


@register.filter
def at(mapping: Mapping[Any, Any], key: Any) -> Any:
    """Return the mapping's value for a key, or "" if that is missing, empty or zero."""
    return mapping.get(key) or ""
