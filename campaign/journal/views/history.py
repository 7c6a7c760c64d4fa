"""A note's earlier versions: reading, restoring and erasing them."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.core.pages import paginate, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.journal.models import Note
from campaign.journal.selectors import history
from campaign.journal.services import notes, revisions
from campaign.journal.views.notes import get_note, rendered_parts
from campaign.players.request import Request


@member_view
def changes(request: Request, me: Member, pk: int) -> HttpResponse:
    """List who changed what, newest first."""
    note = get_note(me, pk)
    page = paginate(request, history.versions(note, me), 10)
    context = {"note": note, "page": page, "changes": history.changes(list(page), note, me)}
    return render(request, "journal/history.html", context)


@member_view
def version(request: Request, me: Member, pk: int, saved: str) -> HttpResponse:
    """Show one version whole, and restore it."""
    note = get_note(me, pk)
    if not (revision := history.find(note, saved, me)):
        raise Http404
    if request.method == "POST":
        notes.restore(note=note, key=saved, version=request.POST.get("version", ""), by=me)
        return success_redirect(request, "Restored. What it replaced is in the history.", note)
    then = Note(pk=note.pk, body=revision.body, gm_part=revision.gm_part, secret=revision.secret)
    context = {
        "note": note,
        "revision": revision,
        "version": note.version_for(me),
        "is_present": saved == history.present_key(note, for_gm=me.is_gm),
        "can_edit": note.is_editable_by(me),
    }
    return render(request, "journal/version.html", context | rendered_parts(then, me))


@require_POST
@gm_view
def erase(request: Request, me: Member, pk: int, saved: str) -> HttpResponse:
    note = get_note(me, pk)
    if not history.find(note, saved, me):
        raise Http404
    revisions.erase(note=note, key=saved, by=me)
    return success_redirect(request, "That version is erased.", "note-history", me.campaign_id, pk)
