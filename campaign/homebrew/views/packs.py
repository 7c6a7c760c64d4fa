"""The pages on which a GM makes, downloads and imports packs."""

from base64 import b64decode, b64encode

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, form_page, json_download, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.homebrew.forms.files import FileForm, PackForm
from campaign.homebrew.pack_file import file_of
from campaign.homebrew.services import pack_imports, publishing
from campaign.players.request import Request
from rules.errors import Conflict, Invalid
from rules.wording import counted


@gm_view
def index(request: Request, me: Member) -> HttpResponse:
    """List the campaign's packs. A file that is sent here is previewed."""
    form = bind_form(request, FileForm)
    if form.is_valid():
        with showing_refusals(form):
            return _preview(request, me, form.cleaned_data["file"])
    return render(request, "homebrew/packs.html", {"packs": me.campaign.packs.all(), "form": form})


@gm_view
def confirm(request: Request, me: Member) -> HttpResponse:
    """Import the file that a preview carries. If the outcome would differ, preview it again."""
    if request.method != "POST":  # Back leads here from the page after a second preview.
        return redirect("packs", me.campaign_id)
    try:
        file = b64decode(request.POST.get("file", ""))
    except ValueError:
        raise BadRequest from None
    take = request.POST.getlist("take")
    try:
        seen = request.POST.get("seen", "")
        report = pack_imports.import_pack(file=file, take=take, seen=seen, by=me)
    except (Conflict, Invalid) as why:
        return _preview(request, me, file, take, str(why))
    taken = counted(sum(line.is_taken for line in report.lines), "thing")
    return success_redirect(
        request, f"Took {taken} from {report.pack}.", "homebrew", me.campaign_id
    )


def _preview(
    request: Request, me: Member, file: bytes, take: list[str] | None = None, notice: str = ""
) -> HttpResponse:
    """Show what importing would do. If what is to be taken is refused, show it without that."""
    try:
        report = pack_imports.preview(file=file, take=take or (), by=me)
    except (Conflict, Invalid):
        if not take:
            raise
        report = pack_imports.preview(file=file, by=me)
    lines = sorted(report.lines, key=lambda line: (line.fate != "clash", line.fate.label))
    context = {"report": report, "lines": lines, "file": b64encode(file).decode(), "notice": notice}
    return render(request, "homebrew/pack_preview.html", context)


@gm_view
def publish(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    """Choose what goes in a new pack, or in the next version of one."""
    pack = None if pk is None else get_object_or_404(me.campaign.packs, pk=pk, is_own=True)
    form = bind_form(request, PackForm, campaign=me.campaign, pack=pack)
    if form.is_valid():
        with showing_refusals(form):
            made = publishing.publish(pack=pack, by=me, **form.choice)
            said = f"Version {made.version} of {made} is ready to download."
            return success_redirect(request, said, made)
    title = f"The next version of {pack}" if pack else "A new pack"
    return form_page(request, form, title, "Make it", reverse("packs", args=[me.campaign_id]))


@require_safe
@gm_view
def download(request: Request, me: Member, pk: int) -> HttpResponse:
    pack = get_object_or_404(me.campaign.packs, pk=pk, is_own=True)
    return json_download(file_of(pack), f"{pack} {pack.version}")


@require_POST
@gm_view
def forget(request: Request, me: Member, pk: int) -> HttpResponse:
    pack = get_object_or_404(me.campaign.packs, pk=pk)
    publishing.forget(pack=pack, by=me)
    return success_redirect(request, f"Forgot {pack}. Its content stays.", "packs", me.campaign_id)
