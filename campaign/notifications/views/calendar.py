"""A person's calendar feed, and the buttons that replace or keep its address."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.core import site_address
from campaign.core.pages import success_redirect
from campaign.notifications.models import Feed
from campaign.notifications.services import calendar
from campaign.players.request import Request


@login_not_required
@require_safe
@never_cache
def feed(request: HttpRequest, feed: str) -> HttpResponse:
    """Serve the iCalendar file whose secret key is in the address."""
    player = get_object_or_404(Feed, key=feed, player__is_active=True).player
    site = site_address.link(request)
    # Here, to keep an idle server small.
    from campaign.notifications.services.calendar_file import render_feed

    return HttpResponse(render_feed(player, site), "text/calendar; charset=utf-8")


@require_POST
def replace_feed(request: Request) -> HttpResponse:
    calendar.replace_feed(request.user)
    return success_redirect(
        request, "The old address no longer works. Subscribe to the new one.", "account"
    )


@require_POST
def keep_feed(request: Request) -> HttpResponse:
    """Decline the offer of a new calendar address."""
    calendar.keep_feed(request.user)
    return success_redirect(request, "Your calendar address stays as it is.", "account")
