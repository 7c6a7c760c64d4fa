"""What a character's sheet leads to: rolls, rest, conditions and Experimental Tech."""

from functools import partial

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from campaign.characters.views import get_controlled_character
from campaign.combat.forms import MoveForm, offer_secrecy
from campaign.combat.views.results import rolled, show_card
from campaign.combat.views.tracker import move_page
from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import bind_form, form_view, is_one_tap, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.machinations.forms.sheet import ConditionForm, RestForm, TuningForm
from campaign.games.machinations.selectors import sheets
from campaign.games.machinations.selectors.experimental_tech import boost_slots, most_boosts
from campaign.games.machinations.services import experimental_tech, sheet_actions
from campaign.players.request import Request


@member_view
def sheet_roll(request: Request, me: Member, pk: int, roll: str) -> HttpResponse:
    """Show the odds of a skill, a save, an attack or a power, and roll it."""
    character = get_controlled_character(me, pk)
    if is_one_tap(request):
        card = sheet_actions.roll(character=character, key=roll, answers={}, by=me)
        return show_card(request, card, character)
    if not (move := sheets.sheet_rolls_of(character, me.roll).get(roll)):
        raise Http404
    form = bind_form(request, MoveForm, move=move, hints=request.GET)
    offer_secrecy(form, me)

    def act() -> HttpResponse:
        secret = form.cleaned_data.get("secret", False)
        card = sheet_actions.roll(
            character=character, key=roll, answers=form.answers, secret=secret, by=me
        )
        return show_card(request, card, character)

    back = character.get_absolute_url()
    verb = "Use it" if roll.startswith("power:") else "Roll it"
    return move_page(request, form, act, back=back, back_to=character, verb=verb, repeats=True)


@require_POST
@member_view
def rest(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    sheet_actions.rest(character=character, by=me, **cleaned_or_refuse(RestForm(request.POST)))
    return success_redirect(request, f"{character} has rested.", character)


@require_POST
@member_view
def add_condition(request: Request, me: Member, pk: int) -> HttpResponse:
    """Give a character one of the book's conditions, or a rolled injury."""
    character = get_controlled_character(me, pk)
    key = cleaned_or_refuse(ConditionForm(me, data=request.POST))["condition"]
    condition = sheet_actions.add_book_condition(
        character=character, key=None if key == "roll" else key, by=me
    )
    return rolled(request, f"{character} now has {condition.name}.", character)


@member_view
def retune(request: Request, me: Member, pk: int) -> HttpResponse:
    """Move the crew's Experimental Tech boosts."""
    tuner = get_controlled_character(me, pk)
    slots = boost_slots(me.campaign)
    form = bind_form(request, TuningForm, slots=slots)
    used = sum(each.boosts for each in slots.values())
    most = most_boosts(me.campaign)
    boosted = (each for each in slots.values() if each.boosts)
    placed = [f"{each} ×{each.boosts}." if each.boosts > 1 else f"{each}." for each in boosted]
    lead = " ".join([f"Boosts in use: {used} of the crew’s {most}.", *placed])
    act = partial(experimental_tech.retune, tuner=tuner, by=me)
    return form_view(request, form, act, "Experimental Tech", "Retune", tuner, lead)
