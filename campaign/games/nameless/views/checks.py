"""Success checks: the odds before the roll, and the dice after it."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.characters.views import get_controlled_character
from campaign.combat.views.results import rolled, show_card
from campaign.core.forms import cleaned_or_refuse, error_list, showing_refusals
from campaign.core.pages import bind_form, bind_with_defaults, is_one_tap, is_preview
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.nameless.forms.checks import ChangeRollForm, CheckForm
from campaign.games.nameless.selectors.rolls import card_of, rolls_seen_by
from campaign.games.nameless.selectors.sheets import sheet_of
from campaign.games.nameless.services import rolls
from campaign.players.request import Request
from rules.nameless.check_planning import HULL
from rules.nameless.rulings import EARLY_KARMA


@member_view
def check(request: Request, me: Member, pk: int) -> HttpResponse:
    """Set up a success check and roll it. htmx gets only the odds."""
    character = get_controlled_character(me, pk)
    sheet = sheet_of(character)
    ref = request.GET.get("rating", "power")
    profile = sheet.profiles.get(request.GET.get("who", ""))
    if not profile:
        raise Http404
    offered = {each.ref: f"{each.name} {each.total.value}" for each in profile.ratings.values()}
    offered |= {HULL + key: f"Hull of {each.name}" for key, each in sheet.growth.vehicles.items()}
    if ref not in offered:
        raise Http404
    crew = me.campaign.characters.active().with_sheets().exclude(pk=character.pk)
    form = bind_with_defaults(
        request, CheckForm, sheet=sheet, profile=profile, ref=ref, crew=crew, me=me
    )
    who = profile.creature.name
    if is_one_tap(request):
        cleaned_or_refuse(form)
        made = rolls.roll_checks(character=character, attempts=form.attempts, who=who, by=me)
        return show_card(request, card_of(made), character, made.get_absolute_url())
    planned = []
    if form.is_valid():
        with showing_refusals(form):
            secret = form.cleaned_data.pop("secret", False)
            planned = form.attempts
            if request.method == "POST" and not is_preview(request):
                made = rolls.roll_checks(
                    character=character,
                    attempts=planned,
                    who=who,
                    spent=form.cleaned_data["karma"] or 0,
                    secret=secret,
                    by=me,
                )
                return redirect(made)
    context = {
        "character": character,
        "profile": profile,
        "offered": offered,
        "ref": ref,
        "form": form,
        "attempts": planned,
        "problems": error_list(form),
        "rating": profile.ratings.get(ref),
    }
    template = "games/nameless/check.html"
    if is_preview(request):
        template += "#odds"
    return render(request, template, context)


@member_view
def roll(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a rolled check, and let Yin, Yang or a Second Chance change it."""
    made = get_object_or_404(rolls_seen_by(me), pk=pk)
    own = me.characters.active()
    form = bind_form(
        request,
        ChangeRollForm,
        me=me,
        initial={"payer": own.filter(pk=made.character_id).first() or own.first()},
    )
    if form.is_bound:
        sent = cleaned_or_refuse(form)
        verb, *places = sent["do"].split("-")
        attempt, check, die = map(int, places)
        common = {"roll": made, "attempt": attempt, "payer": sent["payer"], "by": me}
        if verb == "reroll":
            return rolled(request, rolls.reroll(check=check, die=die, **common), made)
        amount = sent["amount"] if verb == "help" else -sent["amount"]
        return rolled(request, rolls.shift_target(amount=amount, **common), made)
    context = {
        "roll": made,
        "form": form,
        "is_live": made.era == me.campaign.era and (me.is_gm or own.exists()),
        "can_shift": EARLY_KARMA.key not in me.campaign.house_rules,
        "own": own,
    }
    return render(request, "games/nameless/roll.html", context)
