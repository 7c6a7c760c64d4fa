"""Template filters for showing what was thrown."""

from django import template

from campaign.encounters.services import wildlife
from rules.encounters.findings import Finding
from rules.encounters.people_tables import PATRONS, STRANGERS

register = template.Library()
register.filter("habitat", wildlife.habitat)


@register.filter
def is_someone(found: Finding) -> bool:
    """Say whether a finding is a person, whom the GM could keep."""
    return PATRONS.key in found.charts or STRANGERS.key in found.charts
