from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import Prefetch
from django.forms import BaseForm, model_to_dict
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, paginate, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.journal import hooks, markdown
from campaign.journal.forms import NoteForm
from campaign.journal.models import Note, Subject
from campaign.journal.selectors.link_targets import Directory
from campaign.journal.services import notes
from campaign.players.request import Request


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
    return render(request, "journal/journal.html", context)


@member_view
def note(request: Request, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(me.campaign.notes.seen_by(me), pk=pk)
    context: dict[str, Any] = {"note": found, "can_delete": found.is_deletable_by(me)}
    context |= _rendered_parts(found, me)
    if pages := hooks.PAGES.get(found.kind):
        return pages.show(request, me, found, context)
    return render(request, "journal/note.html", context)


@member_view
def new(request: Request, me: Member) -> HttpResponse:
    """Write a note, which starts with whatever the query string gives."""
    asked = {name: request.GET.get(name) for name in ("title", "session", "secret")}
    kind = request.GET.get("kind", Subject.PERSON if asked["title"] else Subject.SESSION)
    if asked["title"] and (asked["session"] or "").isdecimal():
        session = me.campaign.sessions.played().filter(pk=request.GET["session"][:18]).first()
        if session:
            asked["title"] = notes.title_for_write_up(asked["title"], session, me)
    form = bind_form(request, NoteForm, me=me, initial=asked | {"kind": kind})
    details = _details_form(request, me, kind, None)
    if _is_ready_to_save(request, form, details):
        del form.cleaned_data["version"]
        with showing_refusals(form), transaction.atomic():
            written = notes.write(by=me, **form.cleaned_data)
            _save_details(details, kind, written, me)
            return success_redirect(request, "Written.", written)
    return _editor(request, me, form, details=details)


@member_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    """Edit a note. If someone else saved it meanwhile, show both texts first."""
    found = me.campaign.notes.seen_by(me).filter(pk=pk).first()
    if not found:
        return _editor_for_deleted_note(request, me)
    opened = model_to_dict(found) | {"version": found.version_for(me)}
    form = bind_form(request, NoteForm, me=me, initial=opened)
    kind = found.kind
    details = _details_form(request, me, kind, found)
    context = {}
    if _is_ready_to_save(request, form, details):
        with showing_refusals(form), transaction.atomic():
            try:
                saved = notes.edit(note=found, by=me, **form.cleaned_data)
                _save_details(details, kind, saved, me)
                return success_redirect(request, "Saved.", saved)
            except notes.Stale as conflict:
                # Saving again must not publish what has been made secret since.
                kept = {"secret": "on"} if found.secret else {}
                form.data = request.POST.dict() | kept | {"version": found.version_for(me)}
                context = {"conflict": conflict}
    return _editor(request, me, form, found, details=details, **context)


@member_view
@require_POST
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(me.campaign.notes.seen_by(me), pk=pk)
    notes.delete(note=found, by=me)
    return success_redirect(request, f"Deleted “{found}”.", "journal", me.campaign_id)


def _details_form(request: Request, me: Member, kind: str, note: Note | None) -> BaseForm | None:
    """Return the fields that another app adds to the editor for this kind of note, if any."""
    pages = hooks.PAGES.get(kind)
    return pages.form(request, me, note) if pages else None


def _is_ready_to_save(request: Request, form: NoteForm, details: BaseForm | None) -> bool:
    """Say whether the editor was sent with no fault in it, and not just for a preview."""
    return form.is_valid() and (details is None or details.is_valid()) and not request.htmx


def _save_details(details: BaseForm | None, kind: str, note: Note, me: Member) -> None:
    """Save the editor's further fields, unless the note is now of another kind."""
    if details is not None and note.kind == kind:
        hooks.PAGES[kind].save(details, note, me)


def _editor_for_deleted_note(request: Request, me: Member) -> HttpResponse:
    """Offer to save what was typed as a new note, since the one being edited has gone."""
    if "body" not in request.POST:
        raise Http404
    response = _editor(request, me, bind_form(request, NoteForm, me=me), is_gone=True)
    response.status_code = 200 if request.htmx else 404
    return response


def _editor(
    request: Request, me: Member, form: NoteForm, note: Note | None = None, **more: Any
) -> HttpResponse:
    """Render the editor with a preview of what was typed or, for htmx, the preview alone."""
    texts = [name for name in ("body", "gm_part") if name in form.fields]
    too_long = any(name in form.errors for name in texts)
    typed = {} if too_long else {name: form[name].value() or "" for name in texts}
    draft = Note(pk=note.pk if note else None, **typed)
    context = {"form": form, "note": note, "unfit": too_long, **_rendered_parts(draft, me), **more}
    return render(request, "journal/editor.html" + ("#preview" if request.htmx else ""), context)


def _rendered_parts(note: Note, me: Member) -> dict[str, Any]:
    """Return a note's text and, for a GM, its secret part, as HTML for a template."""
    body, gm_part = Directory.of(me).show_both_parts(note)
    return {"body": body, "gm_part": gm_part}
