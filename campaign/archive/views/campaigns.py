"""Loading a demo, downloading an export, and handing out an imported campaign's seats."""

from importlib import import_module

from django.db import transaction
from django.db.models import Prefetch
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from campaign.archive.character_file import export_character
from campaign.archive.services.exporting import export_campaign
from campaign.characters.services.changing_player import remove_member
from campaign.core import site_address
from campaign.core.pages import ErrorRedirect, json_download, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.crews.services import membership as crews
from campaign.players.request import Request
from rules.errors import Conflict
from rules.registry import DEFAULT, GAMES


@require_POST
def load_demo(request: Request) -> HttpResponse:
    """Create a game's demo campaign, with the visitor as its GM."""
    if (key := request.POST.get("game", DEFAULT)) not in GAMES:
        raise Http404
    demo = import_module(f"campaign.archive.demos.{key}")
    try:
        with transaction.atomic():
            gm = demo.load(request.user)
            gm.notices.exclude(pk__in=[notice.pk for notice in gm.notices.all()[:2]]).delete()
            gm.notices.update(tries_left=0)  # Nobody wants mail about a demo.
    except Conflict as refusal:
        return ErrorRedirect(request, str(refusal))
    return success_redirect(request, demo.WELCOME, gm.campaign)


@require_safe
@gm_view
def export(request: Request, me: Member) -> HttpResponse:
    """Download the whole campaign."""
    return json_download(export_campaign(by=me), me.campaign.name)


@require_safe
@member_view
def character(request: Request, me: Member, pk: int) -> HttpResponse:
    """Download one character."""
    found = get_object_or_404(me.campaign.characters.kept(), pk=pk)
    return json_download(export_character(character=found, by=me), found.name)


@require_safe
@gm_view
def seats(request: Request, me: Member) -> HttpResponse:
    """List the imported seats that nobody has claimed, with their links."""
    campaign = me.campaign
    playing = Prefetch("characters", campaign.characters.active(), to_attr="playing")
    invitations = campaign.invitations.exclude(seat=None).select_related("seat").reverse()
    live = {each.seat_id: each for each in invitations if each.is_live}
    links = {pk: site_address.link(request, each.get_absolute_url()) for pk, each in live.items()}
    vacant = campaign.members.vacant().prefetch_related(playing)
    rows = [(seat, live.get(seat.pk), links.get(seat.pk)) for seat in vacant]
    return render(request, "archive/seats.html", {"seats": rows})


@require_POST
@gm_view
def invite(request: Request, me: Member, pk: int) -> HttpResponse:
    """Make the link by which one person claims a vacant seat."""
    seat = get_object_or_404(me.campaign.members, pk=pk)
    crews.invite(seat=seat, by=me)
    return success_redirect(
        request, f"Send the link to {seat}, and to nobody else.", "seats", me.campaign_id
    )


@require_POST
@gm_view
def remove(request: Request, me: Member, pk: int) -> HttpResponse:
    """Remove a vacant seat. Its characters stay."""
    seat = get_object_or_404(me.campaign.members.vacant(), pk=pk)
    remove_member(member=seat, by=me)
    return success_redirect(
        request, f"{seat} is out. Their characters stay.", "seats", me.campaign_id
    )
