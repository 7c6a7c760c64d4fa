"""The pages that bring a character over from another campaign."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.archive.forms import WelcomeForm
from campaign.archive.models import Newcomer
from campaign.archive.services import newcomers
from campaign.core.forms import cleaned_or_refuse, showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.homebrew.forms.entries import DeclineForm
from campaign.homebrew.forms.files import FileForm
from campaign.homebrew.selectors.trials import entry_in
from campaign.players.request import Request
from rules.errors import Conflict, Invalid
from rules.parsing import Json


def _newcomer(me: Member, pk: int) -> Newcomer:
    return get_object_or_404(me.campaign.newcomers.seen_by(me), pk=pk)


@member_view
def upload(request: Request, me: Member) -> HttpResponse:
    form = bind_form(request, FileForm)
    if form.is_valid():
        with showing_refusals(form):
            return redirect(newcomers.send(file=form.cleaned_data["file"], by=me))
    waiting = me.campaign.newcomers.seen_by(me).select_related("sender").defer("file")
    return render(request, "archive/newcomers/upload.html", {"form": form, "waiting": waiting})


@member_view
def review(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a GM the sheet, gear, money and XP that accepting would bring. Its sender just waits."""
    newcomer = _newcomer(me, pk)
    context: Json = {
        "newcomer": newcomer,
        "form": WelcomeForm(me, initial={"player": newcomer.sender}),
    }
    if me.is_gm:
        try:
            with newcomers.tried(newcomer, me) as (character, new_homebrew):
                faults = me.campaign.rules.faults(character.build, character.situation)
                arrival = {
                    "character": character,
                    "sheet": character.sheet,
                    "new_homebrew": [(own, entry_in(me.rules, own)) for own in new_homebrew],
                    "faults": faults,
                    "changes": newcomers.changed_totals(newcomer, character),
                }
                return render(request, "archive/newcomers/review.html", context | arrival)
        except (Conflict, Invalid) as why:
            context["refusal"] = why
    return render(request, "archive/newcomers/review.html", context)


@require_POST
@gm_view
def accept(request: Request, me: Member, pk: int) -> HttpResponse:
    newcomer = _newcomer(me, pk)
    player = cleaned_or_refuse(WelcomeForm(me, data=request.POST))["player"]
    character = newcomers.accept(newcomer=newcomer, player=player, by=me)
    return success_redirect(request, f"{character} has joined the crew.", character)


@require_POST
@member_view
def decline(request: Request, me: Member, pk: int) -> HttpResponse:
    newcomer = _newcomer(me, pk)
    newcomers.decline(newcomer=newcomer, by=me, **cleaned_or_refuse(DeclineForm(request.POST)))
    return success_redirect(request, f"{newcomer} will not be joining.", "crew", me.campaign_id)
