"""Adding and changing ties, and the map that draws them."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, cleaned_or_refuse, showing_refusals, track_changes
from campaign.core.long_lists import wants_whole_lists
from campaign.core.pages import bind_form, form_view, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.story.forms.ties import PlaceForm, TieForm
from campaign.story.selectors.relationship_map import as_a_player, map_for
from campaign.story.selectors.ties import find
from campaign.story.services import arranging, ties


@member_view
def relationship_map(request: Request, me: Member) -> HttpResponse:
    """Draw the map. A GM can ask for the players' own, as to print it for them."""
    is_preview = me.is_gm and "players" in request.GET
    context = {
        "map": map_for(as_a_player(me) if is_preview else me),
        "is_preview": is_preview,
        "is_listed": wants_whole_lists(request),
        "can_edit": me.is_gm and not is_preview,
    }
    return render(request, "story/ties/map.html", context)


@require_POST
@gm_view
def place(request: Request, me: Member) -> HttpResponse:
    """Save where one thing was dragged to. The map's script sends this."""
    arranging.move(by=me, **cleaned_or_refuse(PlaceForm(request.POST)))
    return HttpResponse(status=204)


@require_POST
@gm_view
def rearrange(request: Request, me: Member) -> HttpResponse:
    arranging.reset(by=me)
    return success_redirect(request, "Laid out afresh.", "relationship-map", me.campaign_id)


@gm_view
def add(request: Request, me: Member) -> HttpResponse:
    def act(**entered: Any) -> str:
        ties.add(by=me, **entered)
        return "Tied: {source} {label} {target}.".format(**entered)

    form = bind_form(request, TieForm, me=me, initial={"source": request.GET.get("on")})
    return form_view(request, form, act, "Add a tie", "Add the tie", _way_back(request, me))


@gm_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    tie = get_object_or_404(me.campaign.ties.seen_by(me), pk=pk)
    initial = {"source": tie.source.key, "target": tie.target.key}
    opened = initial | {"label": tie.label, "is_secret": tie.is_secret}
    form = track_changes(bind_form(request, TieForm, me=me, initial=opened))
    back = _way_back(request, me)
    if form.is_valid():
        with showing_refusals(form):
            ties.edit(tie=tie, by=me, **changed_values(form))
            return success_redirect(request, "The tie is saved.", back)
    return render(request, "story/ties/tie_form.html", {"form": form, "tie": tie, "back": back})


@require_POST
@gm_view
def cut(request: Request, me: Member, pk: int) -> HttpResponse:
    ties.cut(tie=get_object_or_404(me.campaign.ties, pk=pk), by=me)
    return success_redirect(request, "The tie is cut.", _way_back(request, me))


def _way_back(request: Request, me: Member) -> str:
    """Return the page of the thing that the query string's `on` names, or else the map."""
    subject = find(request.GET.get("on", ""), me)
    the_map = reverse("relationship-map", args=[me.campaign_id])
    return f"{subject.get_absolute_url()}#ties" if subject else the_map
