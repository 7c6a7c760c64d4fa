"""The pages that import a campaign."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaign.archive.forms import ImportForm
from campaign.archive.models import Import, ImportState
from campaign.archive.services import imports
from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import membership
from campaign.players.request import Request


@never_cache  # Coming back to it gives a new key.
def upload(request: Request) -> HttpResponse:
    """Take an export file. A small one is imported at once, and a large one shows its progress."""
    form = bind_form(request, ImportForm)
    if form.is_valid():
        with showing_refusals(form):
            job = imports.accept(user=request.user, **form.cleaned_data)
            if job.size <= imports.SMALL:
                imports.finish(job)
                imports.raise_if_failed(job)
            return _open(request, job) if job.state == ImportState.DONE else redirect(job)
    return render(request, "archive/import.html", {"form": form})


@require_safe
@never_cache
def progress(request: Request, pk: int) -> HttpResponse:
    """Show how far an import has got, or go to its campaign once it is done."""
    job = get_object_or_404(request.user.imports, pk=pk)
    if request.htmx:
        if job.state != ImportState.WORKING:
            return HttpResponseClientRefresh()
        return render(request, "archive/progress.html#bar", {"job": job})
    if job.state == ImportState.DONE:
        return _open(request, job)
    return render(request, "archive/progress.html", {"job": job})


@require_POST
def dismiss(request: Request, pk: int) -> HttpResponse:
    """Forget an import that failed."""
    request.user.imports.filter(pk=pk, state=ImportState.FAILED).delete()
    return redirect("home")


def _open(request: Request, job: Import) -> HttpResponse:
    """Redirect to a campaign that has just been imported, or to its seats if any wait."""
    campaign = membership(request.user, job.campaign_id or 0).campaign
    said = f"{campaign} is imported, and you are {campaign.rules.gm}."
    is_waiting = campaign.members.vacant().exists()
    return success_redirect(request, said, "seats" if is_waiting else "campaign", campaign.pk)
