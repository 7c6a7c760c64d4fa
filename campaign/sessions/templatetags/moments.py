"""The tag that sorts a member's news into comic panels and plain lines."""

from collections.abc import Sequence

from django import template

from campaign.crews.models import Notice
from campaign.sessions.models import Moment
from campaign.sessions.selectors.panels import in_panels

register = template.Library()


@register.simple_tag
def sort_news(notices: Sequence[Notice]) -> dict[str, object]:
    """Return the `panels` of the notices that are moments, and the other notices as `lines`."""
    moments = Moment.objects.filter(notice__in=notices).select_related(
        "session", "character__revision", "character__campaign"
    )
    drawn = {each.notice_id for each in moments}
    return {
        "panels": in_panels(moments),
        "lines": [each for each in notices if each.pk not in drawn],
    }
