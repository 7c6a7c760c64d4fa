"""Making a character, and buying its advances."""

from collections import Counter

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.characters.services import revisions as characters
from campaign.characters.views import get_controlled_character
from campaign.core.dice import app_dice
from campaign.core.forms import cleaned_or_refuse, error_list, showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.mother.forms.builder import AdvanceForm, BuildForm
from campaign.games.mother.selectors import sheets
from campaign.games.mother.selectors.content import content_of, content_offered_to
from campaign.games.mother.services import advances
from campaign.players.request import Request
from rules.dice import choose
from rules.mother import build as builds
from rules.mother.build import ABILITIES, ENDURANCE, POINTS, ROLL, Options
from rules.mother.rulings import BASICS
from rules.mother.sheet import TOTALS, Sheet
from rules.parsing import Json, parse

SURNAMES = ("Abara", "Brandt", "Castellan", "Drummond", "Ekwueme", "Farrow", "Ishikawa", "Voss")
JOBS = ("Pilot", "Engineer", "Medic", "Corporal", "Navigator", "Quartermaster")


@member_view
def build_character(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    """Make a character, or edit its creation. htmx only redraws the sheet so far."""
    character = None if pk is None else get_controlled_character(me, pk)
    if character and character.has_played and "creation" not in request.GET:
        return redirect("mother:advance", me.campaign_id, pk)
    form = bind_form(request, BuildForm, me=me, character=character)
    if form.is_valid() and not request.htmx:
        sent = {"name": form.cleaned_data["name"], "build": form.build.as_json(), "by": me}
        with showing_refusals(form):
            if not character:
                made = characters.create(player=me, **sent)
                return success_redirect(request, f"{made} has joined the crew.", made)
            characters.revise(character=character, based_on=form.cleaned_data["based_on"], **sent)
            return success_redirect(request, "Saved.", character)
    build = form.build
    faults = [each.message for each in builds.faults(build, form.content)]
    sheet = Sheet(build, me.campaign.situation(), form.content)
    left = {"Points to place": str(sheet.unspent), "Free assets left": str(sheet.free_left)}
    context: Json = {
        "form": form,
        "character": character,
        "sheet": sheet,
        "totals": sheet.outline | left,
        "faults": faults,
        "refused": [] if request.htmx else error_list(form),
        "liabilities": form.offered_liabilities,
        "basics": {each.key: each for each in BASICS},
    }
    return render(request, "games/mother/builder.html", context)


@require_POST
@member_view
def roll_character(request: Request, me: Member) -> HttpResponse:
    """Create a whole character from the dice."""
    liabilities = [ROLL] * min(2, len(content_of(me.campaign).liabilities))
    free = parse(Options, me.campaign.options).free_assets + len(liabilities) - 1
    points = Counter(
        [*ABILITIES, *(choose(ABILITIES, app_dice) for _ in range(POINTS - len(ABILITIES)))]
    )
    build = {"abilities": points, "liabilities": liabilities, "assets": [ROLL] * free}
    name = f"{choose(JOBS, app_dice)} {choose(SURNAMES, app_dice)}"
    made = characters.create(name=name, build=build, player=me, by=me)
    return success_redirect(request, f"{made} is out of cryosleep.", made)


@member_view
def advance(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show what XP can buy for a character, and buy one thing."""
    character = get_controlled_character(me, pk)
    content = content_offered_to(me)
    sheet = sheets.sheet_of(character)
    if request.method == "POST":
        sent = cleaned_or_refuse(AdvanceForm(content, sheet, request.POST))
        act = advances.overcome if sent["key"] in content.liabilities else advances.advance
        revision = act(character=character, by=me, **sent)
        return success_redirect(request, f"{revision.reason}.", request.path)
    context = {
        "character": character,
        "sheet": sheet,
        "raises": [
            (key, sheet.price_of(key), _changes(sheet, key)) for key in (*ABILITIES, ENDURANCE)
        ],
        "asset_price": sheet.price_of("asset"),
        "assets": [
            (
                each,
                f"×{sheet.taken[each.key]}" if sheet.taken[each.key] else "",
                sheet.taken[each.key] == sheet.build.limit(each),
                _changes(sheet, each.key),
            )
            for each in content.assets
        ],
    }
    return render(request, "games/mother/advance.html", context)


def _changes(sheet: Sheet, key: str) -> list[tuple[str, int, int]]:
    """Return each total that one more advance would change: its name, before and after."""
    build = sheet.build.model_copy(update={"advances": [*sheet.build.advances, key]})
    after = Sheet(build, sheet.situation, sheet.content).totals
    return [
        (TOTALS[name], total.value, after[name].value)
        for name, total in sheet.totals.items()
        if total.value != after[name].value
    ]
