"""Showing what a ship carries. Load it with `{% load ship_hold %}`."""

from django import template
from django.template import Context

from campaign.galaxy.models import World
from campaign.starships.models import Cargo, Passengers

register = template.Library()


@register.simple_tag(takes_context=True)
def destination_of(context: Context, load: Cargo | Passengers) -> World | None:
    """Return where a lot or a party is going, if the visitor may know."""
    return load.destination_for(context["me"])
