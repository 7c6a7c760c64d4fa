"""Importing an Obsidian vault, and exporting the journal as one."""

from django.http import HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.utils.text import slugify

from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.journal.forms import VaultForm
from campaign.journal.services import vaults
from campaign.journal.vault.planning import Plan
from campaign.journal.vault.writing import Journal
from campaign.players.request import Request


@gm_view
def import_vault(request: Request, me: Member) -> HttpResponse:
    """Preview a vault as it is chosen, and import it when the form is sent."""
    form = bind_form(request, VaultForm)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        data = form.cleaned_data["vault"].read()
        with showing_refusals(form):
            if request.htmx:
                context["plan"] = Plan(data, me)
            else:
                done = vaults.import_vault(data=data, by=me)
                return success_redirect(request, _summary(done), "journal", me.campaign_id)
    return render(request, "journal/import.html" + ("#plan" if request.htmx else ""), context)


@member_view
def export_vault(request: Request, me: Member) -> HttpResponse:
    """Download all that this member may read."""
    name = f"{slugify(me.campaign.name) or 'campaign'}-journal.zip"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(Journal(me).zipped(), "application/zip", headers=headers)


def _summary(done: Plan) -> str:
    """Say what an import did, and name any picture that the preview could not know was broken."""
    count = len(done.pages)
    said = f"Imported {count:,} secret note{pluralize(count)}." if count else "Nothing was new."
    if done.unreadable:
        said += f" These pictures could not be read: {', '.join(done.unreadable[:10])}."
    return said
