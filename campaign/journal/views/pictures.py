"""Uploading pictures, and serving each to those who may see it."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.characters.forms import PortraitForm
from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.journal.models import Picture
from campaign.journal.services import notes, pictures
from campaign.journal.views.notes import get_note
from campaign.players.request import Request
from rules.errors import Conflict, Invalid


@member_view
def picture(request: Request, me: Member, stem: str) -> HttpResponse:
    return _served(get_object_or_404(me.campaign.pictures.seen_by(me), name=f"{stem}.webp"))


@member_view
def portrait(request: Request, me: Member, pk: int, upload: int) -> HttpResponse:
    """Serve a note's portrait. Its address changes with the picture, so a browser can keep it."""
    holder = me.campaign.notes.seen_by(me).filter(pk=pk)
    return _served(get_object_or_404(Picture, pk=upload, pk__in=holder.values("portrait")))


@require_POST
@member_view
def add(request: Request, me: Member) -> HttpResponse:
    """Store a picture for the editor, and answer with its name, or with why not."""
    if "picture" not in request.FILES:
        return JsonResponse({"detail": "Choose a picture."}, status=400)
    try:
        stored = pictures.upload(file=request.FILES.getlist("picture")[0], by=me)
    except (Conflict, Invalid) as why:
        return JsonResponse({"detail": str(why)}, status=400)
    return JsonResponse({"name": stored.name})


@member_view
def edit_portrait(request: Request, me: Member, pk: int) -> HttpResponse:
    """Upload a note's portrait, or remove it."""
    note = get_note(me, pk)
    notes.require_editable(note, me)
    if "remove" in request.POST:
        notes.edit(note=note, portrait=None, by=me)
        return success_redirect(request, "The portrait is removed.", note)
    form = bind_form(request, PortraitForm)
    if form.is_valid():
        with showing_refusals(form):
            stored = pictures.upload(file=form.cleaned_data["picture"], is_portrait=True, by=me)
            notes.edit(note=note, portrait=stored, by=me)
            return success_redirect(request, "The portrait is saved.", note)
    return render(request, "journal/portrait.html", {"note": note, "form": form})


def _served(found: Picture) -> HttpResponse:
    """Return a stored picture as a response that a browser may keep for a day."""
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(bytes(found.webp), "image/webp", headers=headers)
