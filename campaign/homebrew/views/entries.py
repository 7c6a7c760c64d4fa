"""The list of a campaign's homebrew, one entry's page, and the buttons on it."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import paginate, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.homebrew.forms.entries import DeclineForm, VersionForm
from campaign.homebrew.models import OwnEntry, State
from campaign.homebrew.selectors.previews import preview_of
from campaign.homebrew.services import entries
from campaign.players.request import Request
from rules.catalogue import words
from rules.errors import Invalid


def own_entry(me: Member, pk: int) -> OwnEntry:
    return get_object_or_404(me.campaign.own_entries.seen_by(me), pk=pk)


@member_view
def index(request: Request, me: Member) -> HttpResponse:
    """List the proposals that wait, and then the entries, of one kind or of all."""
    game = me.rules
    seen = list(me.campaign.own_entries.seen_by(me).select_related("author"))
    accepted = sorted(
        (each for each in seen if each.is_accepted),
        key=lambda each: (each.state == State.RETIRED, words(each.name)),
    )
    kinds = [game.homebrew_kinds[kind] for kind in sorted({each.kind for each in accepted})]
    kind = request.GET.get("kind", "")
    context = {
        "proposals": [each for each in seen if not each.is_accepted],
        "page": paginate(request, [each for each in accepted if kind in ("", each.kind)]),
        "kinds": kinds,
        "kind": kind,
        "hideable": {key: each for key, each in game.catalogues.items() if key in game.hideable},
    }
    return render(request, "homebrew/index.html", context)


@member_view
def show(request: Request, me: Member, pk: int) -> HttpResponse:
    own = own_entry(me, pk)
    context: dict[str, object] = {"own": own, "can_change": own.is_controlled_by(me)}
    try:
        context["preview"] = preview_of(own, me)
    except Invalid as why:  # What a proposal names may have changed since it was made.
        context["fault"] = why
    return render(request, "homebrew/entry.html", context)


@member_view
def by_key(request: Request, me: Member, key: str) -> HttpResponse:
    """Lead to an entry's page, from a link that knows only its key."""
    return redirect(get_object_or_404(me.campaign.own_entries.seen_by(me), key=key))


@require_POST
@gm_view
def accept(request: Request, me: Member, pk: int) -> HttpResponse:
    version = cleaned_or_refuse(VersionForm(request.POST))["version"]
    own = entries.accept(entry=own_entry(me, pk), version=version, by=me)
    return success_redirect(request, f"{own} is now part of the campaign.", own)


@require_POST
@gm_view
def decline(request: Request, me: Member, pk: int) -> HttpResponse:
    reason = cleaned_or_refuse(DeclineForm(request.POST))["reason"]
    own = entries.decline(entry=own_entry(me, pk), reason=reason, by=me)
    return success_redirect(request, f"Sent {own} back.", "homebrew", me.campaign_id)


@require_POST
@gm_view
def set_offer(request: Request, me: Member, pk: int, said: str, **change: bool) -> HttpResponse:
    own = entries.set_offer(entry=own_entry(me, pk), by=me, **change)
    return success_redirect(request, f"{own} {said}", own)


@require_POST
@member_view
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    own = own_entry(me, pk)
    entries.delete(entry=own, by=me)
    return success_redirect(request, f"Deleted {own}.", "homebrew", me.campaign_id)
