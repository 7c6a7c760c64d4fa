"""Writing a note, with its preview, its pictures and the names that it can link to."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.forms import BaseForm, model_to_dict
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render

from campaign.core.forms import showing_refusals
from campaign.core.pages import ErrorRedirect, bind_form, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.journal import hooks
from campaign.journal.forms import NoteForm
from campaign.journal.models import Note, Subject
from campaign.journal.selectors import completion
from campaign.journal.services import notes
from campaign.journal.views.notes import rendered_parts
from campaign.players.request import Request
from rules.errors import Conflict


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
    if not found.is_editable_by(me):
        return _editor_for_locked_note(request, me, form, found)
    context = {}
    if _is_ready_to_save(request, form, details):
        with showing_refusals(form), transaction.atomic():
            try:
                saved = notes.edit(note=found, by=me, **form.cleaned_data)
                _save_details(details, kind, saved, me)
                return success_redirect(request, "Saved.", saved)
            except PermissionDenied as why:
                raise Conflict(str(why)) from None  # The form shows it, and keeps the text.
            except notes.Stale as conflict:
                # Saving again must not publish what has been made secret since.
                kept = {"secret": "on"} if found.secret else {}
                form.data = request.POST.dict() | kept | {"version": found.version_for(me)}
                context = {"conflict": conflict}
    return _editor(request, me, form, found, details=details, **context)


@member_view
def link_names(request: Request, me: Member) -> HttpResponse:
    """Answer with the names that could complete a `[[link]]`."""
    offers = completion.offers(request.GET.get("q", "")[:100], me)
    return JsonResponse({"offers": [each._asdict() for each in offers]})


def _details_form(request: Request, me: Member, kind: str, note: Note | None) -> BaseForm | None:
    """Return the fields that another app adds to the editor for this kind of note, if any."""
    pages = hooks.PAGES.get(kind)
    return pages.form(request, me, note) if pages else None


def _is_ready_to_save(request: Request, form: NoteForm, details: BaseForm | None) -> bool:
    """Say whether the editor was sent with no fault in it, and not just for a preview."""
    return form.is_valid() and (details is None or details.is_valid()) and not request.htmx


def _save_details(details: BaseForm | None, kind: str, note: Note, me: Member) -> None:
    """Save the editor's further fields, unless the note is now of a kind that has others."""
    if details is not None and hooks.PAGES.get(note.kind) == hooks.PAGES[kind]:
        hooks.PAGES[kind].save(details, note, me)


def _editor_for_deleted_note(request: Request, me: Member) -> HttpResponse:
    """Offer to save what was typed as a new note, since the one being edited has gone."""
    if "body" not in request.POST:
        raise Http404
    response = _editor(request, me, bind_form(request, NoteForm, me=me), is_gone=True)
    response.status_code = 200 if request.htmx else 404
    return response


def _editor_for_locked_note(
    request: Request, me: Member, form: NoteForm, note: Note
) -> HttpResponse:
    """Say that a note is locked, and keep whatever was typed before it was."""
    why = notes.LOCKED.format(gm=me.campaign.rules.gm)
    if not form.is_bound:
        return ErrorRedirect(request, why, note.get_absolute_url())
    form.add_error(None, f"{why} Your text is still here.")
    response = _editor(request, me, form, note)
    response.status_code = 200 if request.htmx else 403
    return response


def _editor(
    request: Request, me: Member, form: NoteForm, note: Note | None = None, **more: Any
) -> HttpResponse:
    """Render the editor with a preview of what was typed or, for htmx, the preview alone."""
    texts = [name for name in ("body", "gm_part") if name in form.fields]
    too_long = any(name in form.errors for name in texts)
    typed = {} if too_long else {name: form[name].value() or "" for name in texts}
    draft = Note(pk=note.pk if note else None, **typed)
    context = {"form": form, "note": note, "unfit": too_long, **rendered_parts(draft, me), **more}
    kind = note.kind if note else request.GET.get("kind")
    context["noun"] = kind if kind in Subject.values and kind != Subject.SESSION else "note"
    return render(request, "journal/editor.html" + ("#preview" if request.htmx else ""), context)
