"""Tags for the parts of the account page that are about mail and the calendar."""

from django import template

from campaign.notifications import selectors
from campaign.notifications.services import calendar
from campaign.players.request import Request

register = template.Library()
register.simple_tag(selectors.last_mail_failure)
register.simple_tag(selectors.mail_outage)


@register.simple_tag
def calendar_address(request: Request) -> str:
    """Return the full address of the signed-in person's calendar feed."""
    return request.build_absolute_uri(calendar.get_or_create_feed(request.user).get_absolute_url())
