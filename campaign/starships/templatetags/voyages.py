"""The tag that draws a ship's Voyage tab."""

from django import template
from django.template import Context

from campaign.galaxy.selectors.journeys import last_leg
from campaign.starships.models import Ship
from campaign.starships.selectors import trips
from campaign.starships.selectors.places import last_voyage
from campaign.starships.selectors.voyage_pages import picker_context, proposals
from rules.machinations.house_rules import RUNNING_COSTS
from rules.parsing import Json

register = template.Library()


@register.inclusion_tag("starships/voyages/tab.html", takes_context=True)
def voyage_tab(context: Context, ship: Ship) -> Json:
    me = context["me"]
    campaign = me.campaign
    last = last_voyage(ship) if me.is_gm else None
    can_undo = last and last.ship == ship and last.leg in (None, last_leg(campaign))
    page: Json = context.flatten()  # type: ignore[assignment]
    return page | {
        **picker_context(me, ship),
        "grounded": trips.why_grounded(ship),
        "drive_fault": trips.drive_fault(ship),
        "proposals": proposals(me, ship),
        "undoable": last if can_undo else None,
        "rates": trips.rates_of(campaign) if RUNNING_COSTS.key in campaign.house_rules else None,
    }
