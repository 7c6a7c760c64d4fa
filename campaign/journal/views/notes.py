"""Reading the journal, and revealing, locking and deleting its notes."""

from collections import defaultdict
from typing import Any

from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.core.pages import paginate, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.journal import hooks, markdown
from campaign.journal.models import Note
from campaign.journal.selectors.link_targets import Directory
from campaign.journal.services import merging, notes
from campaign.players.request import Request
from rules.errors import Conflict


@member_view
def journal(request: Request, me: Member) -> HttpResponse:
    """List the played sessions with their notes, and the other notes by kind."""
    visible = me.campaign.notes.seen_by(me).without_scenes().defer("body", "gm_part")
    played = me.campaign.sessions.played().prefetch_related(Prefetch("notes", visible))
    by_kind = defaultdict(list)
    loose = visible.filter(session__number=None)
    for note in sorted(loose, key=lambda each: (each.done, markdown.key(each.title))):
        by_kind[note.kind].append(note)
    context = {"page": paginate(request, played, 12), "notes": dict(by_kind)}
    in_bin = me.campaign.notes.in_bin().count() if me.is_gm else 0
    return render(request, "journal/journal.html", context | {"in_bin": in_bin})


@member_view
def note(request: Request, me: Member, pk: int) -> HttpResponse:
    seen = me.campaign.notes.seen_by(me).select_related("author", "editor", "session")
    found = get_object_or_404(seen, pk=pk)
    context: dict[str, Any] = {"note": found, "can_delete": found.is_deletable_by(me)}
    context |= {"can_edit": found.is_editable_by(me), **rendered_parts(found, me)}
    if pages := hooks.PAGES.get(found.kind):
        return pages.show(request, me, found, context)
    return render(request, "journal/note.html", context)


@require_POST
@gm_view
def reveal(request: Request, me: Member, pk: int) -> HttpResponse:
    """Make a note public or, if a public one has its title, offer to merge them."""
    found = get_note(me, pk)
    if merging.public_twin(found):
        return redirect("merge-note", me.campaign_id, pk)
    notes.reveal(note=found, by=me)
    return success_redirect(request, f"The players can now read “{found}”.", found)


@gm_view
def merge(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show what a secret note and its public twin would be as one, and merge them."""
    secret = get_note(me, pk)
    if not (public := merging.public_twin(secret)):
        return redirect(secret)
    if request.method == "POST":
        merged = merging.merge(secret=secret, version=request.POST.get("version", ""), by=me)
        return success_redirect(request, "Merged and revealed.", merged)
    context: dict[str, Any] = {"secret": secret, "public": public}
    try:
        merged = Note(pk=public.pk, **merging.merged_contents(secret, public))
        context |= rendered_parts(merged, me)
        context |= {"merged": merged, "version": merging.version_of_both(secret, public, me)}
    except Conflict as why:
        context["refusal"] = why
    return render(request, "journal/merge.html", context)


@require_POST
@gm_view
def lock(request: Request, me: Member, pk: int, is_locked: bool) -> HttpResponse:
    found = notes.edit(note=get_note(me, pk), is_locked=is_locked, by=me)
    said = "Locked: players cannot change it." if is_locked else "Unlocked: anyone can edit it."
    return success_redirect(request, said, found)


@require_POST
@member_view
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    found = get_note(me, pk)
    notes.delete(note=found, by=me)
    return success_redirect(request, f"“{found}” is in the bin.", "journal", me.campaign_id)


@gm_view
def note_bin(request: Request, me: Member) -> HttpResponse:
    page = paginate(request, me.campaign.notes.in_bin().order_by("-deleted_at", "-pk"), 20)
    listed = [(each, markdown.plain(each.body[:600])) for each in page]
    return render(request, "journal/bin.html", {"page": page, "listed": listed})


@require_POST
@gm_view
def undelete(request: Request, me: Member, pk: int) -> HttpResponse:
    found = notes.undelete(note=get_object_or_404(me.campaign.notes, pk=pk), by=me)
    return success_redirect(request, f"“{found}” is back.", found)


@require_POST
@gm_view
def erase(request: Request, me: Member, pk: int) -> HttpResponse:
    notes.erase(ids=[get_object_or_404(me.campaign.notes, pk=pk).pk], by=me)
    return success_redirect(request, "Erased for good.", "note-bin", me.campaign_id)


@require_POST
@gm_view
def erase_listed(request: Request, me: Member) -> HttpResponse:
    """Erase the notes that the page listed, and none that have been deleted since."""
    ids = [int(each[:18]) for each in request.POST.getlist("listed") if each.isdecimal()]
    notes.erase(ids=ids, by=me)
    return success_redirect(request, "Erased for good.", "note-bin", me.campaign_id)


def get_note(me: Member, pk: int) -> Note:
    """Return a note that this member may read, or answer 404."""
    return get_object_or_404(me.campaign.notes.seen_by(me), pk=pk)


def rendered_parts(note: Note, me: Member) -> dict[str, Any]:
    """Return a note's text and, for a GM, its secret part, as HTML for a template."""
    body, gm_part = Directory.of(me).show_both_parts(note)
    return {"body": body, "gm_part": gm_part}
