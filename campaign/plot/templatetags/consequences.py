"""The filter that lists what accepting a consequence would make."""

from django import template

from campaign.plot.models import Consequence
from campaign.plot.selectors import previews

register = template.Library()


@register.filter
def makes(consequence: Consequence, usual_fee: int) -> list[str]:
    return list(previews.makes(consequence, usual_fee))
