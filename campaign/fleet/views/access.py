"""These pages are there only in a campaign that has switched the fleet on."""

from collections.abc import Callable

from django.http import HttpResponse

from campaign.crews.access import MemberView, member_view, only_if

needs_fleet = only_if(lambda campaign: campaign.has_fleet)


def fleet_view(view: MemberView) -> Callable[..., HttpResponse]:
    """Decorate a page for any member of a campaign that has the fleet."""
    return member_view(needs_fleet(view))


def fleet_gm_view(view: MemberView) -> Callable[..., HttpResponse]:
    """Decorate a page for a GM of a campaign that has the fleet."""
    return member_view(needs_fleet(view), gm=True)
