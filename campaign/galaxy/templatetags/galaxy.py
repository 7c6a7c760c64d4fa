"""The filter by which `galaxy/portrait.html` finds a world's picture."""

from django import template

from campaign.galaxy.models import World
from campaign.galaxy.picture import WorldPicture

register = template.Library()


@register.filter
def picture_url(world: World) -> str:
    return WorldPicture.of(world).url
