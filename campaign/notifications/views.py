from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaign.core.forms import refusals
from campaign.core.pages import bound, done
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.notifications.forms import WebhookForm
from campaign.notifications.models import Feed, Webhook
from campaign.notifications.services import calendar, webhooks
from campaign.players.request import Request


@login_not_required
@require_safe
@never_cache
def feed(request: HttpRequest, feed: str) -> HttpResponse:
    player = get_object_or_404(Feed, key=feed, player__is_active=True).player
    site = settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")
    return HttpResponse(calendar.write(player, site), "text/calendar; charset=utf-8")


@require_POST
def replace_feed(request: Request) -> HttpResponse:
    calendar.replace_feed(request.user)
    return done(request, "The old address no longer works. Subscribe to the new one.", "account")


@require_POST
def keep_feed(request: Request) -> HttpResponse:
    calendar.keep_feed(request.user)
    return done(request, "Your calendar address stays as it is.", "account")


@gm_view
def discord(request: Request, me: Member) -> HttpResponse:
    form = bound(request, WebhookForm)
    if form.is_valid():
        with refusals(form):
            said = webhooks.connect(by=me, **form.cleaned_data)
            return done(request, said, "discord", me.campaign_id)
    webhook = Webhook.objects.filter(campaign=me.campaign).defer("token").first()
    if request.htmx and (not webhook or webhook.is_dead):
        return HttpResponseClientRefresh()  # More has changed than the status that was polling.
    waiting = me.campaign.bulletins.filter(tries_left__gt=0).exists()
    context = {"form": form, "webhook": webhook, "waiting": waiting}
    return render(
        request, "notifications/discord.html" + ("#status" if request.htmx else ""), context
    )


@require_POST
@gm_view
def send_test(request: Request, me: Member) -> HttpResponse:
    webhooks.send_test(by=me)
    return redirect("discord", me.campaign_id)


@require_POST
@gm_view
def disconnect(request: Request, me: Member) -> HttpResponse:
    return done(request, webhooks.disconnect(by=me), "discord", me.campaign_id)
