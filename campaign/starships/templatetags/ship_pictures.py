"""Showing a craft's picture. Load it with `{% load ship_pictures %}`."""

from contextlib import suppress

from django import template

from campaign.crews.models import Campaign
from campaign.market.models import Item
from campaign.starships.colours import COLOURS
from campaign.starships.fate_picture import fate_picture
from campaign.starships.goods import read_goods
from campaign.starships.models import FateShip, Ship, is_craft
from campaign.starships.picture import ShipPicture
from rules.errors import Invalid
from rules.parsing import Json

register = template.Library()
register.filter(is_craft)
register.filter("paint_colour", lambda name: COLOURS[name])


@register.inclusion_tag("starships/picture.html", takes_context=True)
def ship_picture(
    context: template.Context,
    subject: Ship | FateShip | ShipPicture | Json,
    style: str = "",
    lazy: bool = False,
) -> dict[str, object]:
    """Show a ship, or the goods that describe one. The style is a class for the image.

    In a long list, make it `lazy`, so that it loads only as it is scrolled to.
    """
    if isinstance(subject, Ship):
        picture = subject.picture
    elif isinstance(subject, FateShip):
        picture = fate_picture(subject)
    elif isinstance(subject, ShipPicture):
        picture = subject
    else:
        picture = ShipPicture.of(read_goods(context["campaign"], subject))
    return {"picture": picture, "style": style, "lazy": lazy}


@register.simple_tag
def design_picture(campaign: Campaign, goods: Json, rebuilding: Item | None) -> ShipPicture | None:
    """Return the picture of a craft as it was typed in the shipyard, or else of its bare hull.

    One that is being refitted keeps its colours.
    """
    paint, trim = (rebuilding.ship.paint, rebuilding.ship.trim) if rebuilding else ("", "")
    for design in (goods, {"kind": goods["kind"], "base": goods.get("base")}):
        with suppress(Invalid):
            return ShipPicture.of(read_goods(campaign, design), paint=paint, trim=trim)
    return None
