"""Keeping what a generator rolled, and rewriting its tables."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.pages import bind_form, form_view, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.encounters.views.encounters import finding_in
from campaign.players.request import Request
from campaign.plot.forms.rumours import TableForm
from campaign.plot.selectors.setting import tables_of
from campaign.plot.services import decks, findings
from rules.plot.grammar import BLANKS_IN_WORDS
from rules.plot.tables import TABLES


@require_POST
@gm_view
def keep(request: Request, me: Member, pk: int, finding: int) -> HttpResponse:
    encounter = get_object_or_404(me.campaign.encounters, pk=pk)
    finding_in(encounter.found, finding)
    shown = request.POST.get("shown", "")
    is_public = "public" in request.POST
    said = findings.keep(encounter=encounter, at=finding, shown=shown, is_public=is_public, by=me)
    return success_redirect(request, said, f"{encounter.get_absolute_url()}#finding-{finding}")


@gm_view
def edit_table(request: Request, me: Member, deck: str) -> HttpResponse:
    if not (table := TABLES.get(deck)):
        raise Http404

    def save(lines: str) -> str:
        decks.rewrite(key=deck, lines=lines.splitlines(), by=me)
        return f"{table.title}: saved."

    gap = "\n\n" if table.has_blanks else "\n"  # Long lines wrap, and would run together.
    form = bind_form(request, TableForm, initial={"lines": gap.join(tables_of(me.campaign)[deck])})
    blanks = f" {BLANKS_IN_WORDS}" if table.has_blanks else ""
    form.fields["lines"].help_text = table.hint + blanks
    lead = "Add, change or remove any line. Empty the box to have the original table back."
    back = reverse("encounter-charts", args=[me.campaign_id])
    return form_view(request, form, save, table.title, "Save", back, lead)
