"""A ship's medical bay."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.machinations.forms.sheet import TreatmentForm
from campaign.games.machinations.services.sickbay import require_sickbay, treat
from campaign.players.request import Request
from campaign.starships.views.access import get_ship
from rules.wording import counted


@member_view
def sickbay(request: Request, me: Member, pk: int) -> HttpResponse:
    """List who is hurt, and treat one of them for some nights."""
    ship = get_ship(me, pk)
    form = bind_form(request, TreatmentForm, me=me)
    if form.is_valid():
        with showing_refusals(form):
            regained = counted(treat(ship=ship, by=me, **form.cleaned_data), "hit point")
            said = f"{form.cleaned_data['patient']} regains {regained} in the medical bay."
            return success_redirect(request, said, ship)
    if not form.is_bound:
        require_sickbay(ship)
    crew = me.campaign.characters.active().select_related("revision").with_sheets()
    patients = [
        (each, life, each.is_controlled_by(me))
        for each in crew
        if (life := each.health) and life.current < life.maximum
    ]
    context = {"ship": ship, "form": form, "patients": patients}
    return render(request, "games/machinations/sickbay.html", context)
