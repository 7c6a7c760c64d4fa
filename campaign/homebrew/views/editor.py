"""The editor of a new or an existing entry, with its preview."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.core.forms import cleaned_or_refuse, track_changes
from campaign.core.pages import bind_form, is_preview, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.homebrew.forms.entries import DefinitionForm, VersionForm
from campaign.homebrew.models import OwnEntry
from campaign.homebrew.selectors import editing
from campaign.homebrew.selectors.impacts import fingerprint_of, impacts_of
from campaign.homebrew.selectors.previews import preview_of
from campaign.homebrew.selectors.trials import rules_with
from campaign.homebrew.services import entries
from campaign.homebrew.views.entries import own_entry
from campaign.players.request import Request
from rules.errors import Conflict, Invalid
from rules.homebrew.definitions import Definition
from rules.parsing import Json

UNNAMED = "Your new entry"


@member_view
def new(request: Request, me: Member, kind: str) -> HttpResponse:
    """Add an entry, from nothing or from a copy. A player's is a proposal."""
    if not (shape := me.rules.homebrew_kinds.get(kind)):
        raise Http404
    original = request.GET.get("copy", "") if request.method == "GET" else ""
    initial = editing.copy_of(me, shape, original) if original else {}
    form = bind_form(request, DefinitionForm, shape=shape, initial=initial)
    if not is_preview(request) and form.is_valid():
        with form.showing_refusals():
            is_secret = "is_secret" in request.POST
            own = entries.add(shape=shape, details=form.details, is_secret=is_secret, by=me)
            said = f"Added {own}." if me.is_gm else f"Sent {own} to {me.rules.gm}."
            return success_redirect(request, said, own)
    context = {"originals": editing.originals(me, shape).values(), "original": original}
    return _editor(request, me, shape, form, None, context)


@member_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    """Change an entry. If that changes any sheet or design, the GM sees them first."""
    own = own_entry(me, pk)
    own.require_control(me)
    initial = editing.readable_details(own, editing.names_seen_by(me))
    form = track_changes(bind_form(request, DefinitionForm, shape=own.shape, initial=initial))
    version = cleaned_or_refuse(VersionForm(request.POST))["version"] or own.version
    if not is_preview(request) and form.is_valid():
        with form.showing_refusals():
            seen = request.POST.get("seen", "")
            entries.edit(entry=own, changes=form.details, based_on=version, seen=seen, by=me)
            return success_redirect(request, f"Saved {own}.", own)
        own = own_entry(me, pk)
        version = own.version  # Having been told of another's change, they may save their own.
    return _editor(request, me, own.shape, form, own, {"version": version})


def _editor(
    request: Request,
    me: Member,
    shape: type[Definition],
    form: DefinitionForm,
    own: OwnEntry | None,
    context: Json,
) -> HttpResponse:
    """Show the editor with a preview of what is in its form. htmx gets only the preview."""
    crew = list(me.campaign.characters.active())
    context |= {
        "shape": shape,
        "form": form,
        "own": own,
        "title": f"Change {own}" if own else f"A new {shape.label.lower()}",
        "crew": crew if shape.tried_on is not Definition.tried_on else [],
        "vocabulary": shape.vocabulary(me.rules.content),
    }
    wearer = next((each for each in crew if str(each.pk) == request.POST.get("wearer")), None)
    try:
        draft = _draft(me, shape, form, own)
        context["preview"] = preview_of(draft, me, wearer)
        if own and own.is_accepted:
            context["impacts"] = impacts_of(me.campaign, rules_with(me.campaign, [draft]))
            context["seen"] = fingerprint_of(context["impacts"])
    except (Conflict, Invalid) as why:
        context["fault"] = why
    part = "#preview" if is_preview(request) else ""
    return render(request, f"homebrew/editor.html{part}", context)


def _draft(
    me: Member, shape: type[Definition], form: DefinitionForm, own: OwnEntry | None
) -> OwnEntry:
    """Return an unsaved entry with what is in the form, even before it has a name."""
    details = {**form.initial}
    if form.is_bound:
        form.is_valid()
        details = form.details
    if not own:
        return entries.drafted(shape, details | {"name": details.get("name") or UNNAMED}, me)
    draft = own_entry(me, own.pk)
    entries.redraft(draft, details, me)
    return draft
