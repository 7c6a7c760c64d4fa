from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.characters.views import get_controlled_character
from campaign.combat.forms import MoveForm, offer_secrecy
from campaign.combat.views.results import rolled
from campaign.combat.views.tracker import move_page
from campaign.core.forms import valid
from campaign.core.pages import bound, done, form_view
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.machinations import forms
from campaign.games.machinations.services import experimental_tech, races, sheet_actions
from campaign.players.request import Request


@member_view
def sheet_roll(request: Request, me: Member, pk: int, roll: str) -> HttpResponse:
    character = get_controlled_character(me, pk)
    if not (move := sheet_actions.rolls(character, me).get(roll)):
        raise Http404
    offer_secrecy(form := bound(request, MoveForm, move=move, hints=request.GET), me)

    def act() -> HttpResponse:
        secret = form.cleaned_data.get("secret", False)
        said = sheet_actions.roll(
            character=character, key=roll, answers=form.answers, secret=secret, by=me
        )
        return rolled(request, said, character)

    back = character.get_absolute_url()
    verb = "Use it" if roll.startswith("power:") else "Roll it"
    return move_page(request, form, act, back=back, back_to=character, verb=verb, repeats=True)


@require_POST
@member_view
def rest(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    sheet_actions.rest(character=character, by=me, **valid(forms.RestForm(request.POST)))
    return done(request, f"{character} has rested.", character)


@require_POST
@member_view
def afflict(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    key = valid(forms.ConditionForm(request.POST))["condition"]
    condition = sheet_actions.afflict(
        character=character, key=None if key == "roll" else key, by=me
    )
    return rolled(request, f"{character} now has {condition.name}.", character)


@member_view
def retune(request: Request, me: Member, pk: int) -> HttpResponse:
    tuner = get_controlled_character(me, pk)
    spots = experimental_tech.spots(me.campaign)
    form = bound(request, forms.TuningForm, spots=spots)
    used = sum(each.boosts for each in spots.values())
    most = experimental_tech.pool(me.campaign)
    placed = [f"{each}{f' ×{n}' * (n > 1)}." for each in spots.values() if (n := each.boosts)]
    lead = " ".join([f"Boosts in use: {used} of the crew’s {most}.", *placed])
    act = partial(experimental_tech.retune, tuner=tuner, by=me)
    return form_view(request, form, act, "Experimental Tech", "Retune", tuner, lead)


@member_view
def saved_races(request: Request, me: Member) -> HttpResponse:
    entries = races.on_offer(me.campaign)
    rows = [(race, entries[f"saved-{race.pk}"]) for race in me.campaign.races.all()]
    return render(request, "games/machinations/races.html", {"rows": rows})


@require_POST
@member_view
def forget_race(request: Request, me: Member, pk: int) -> HttpResponse:
    races.forget(race=(race := get_object_or_404(me.campaign.races, pk=pk)), by=me)
    return done(request, f"{race} is no longer offered.", "machinations:races", me.campaign_id)
