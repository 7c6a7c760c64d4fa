"""Making a character, and buying its advances."""

from collections import Counter
from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.characters.models import Character
from campaign.characters.services import revisions as characters
from campaign.characters.views import get_controlled_character
from campaign.core.dice import app_dice
from campaign.core.forms import count_field, problems, refusals, tick, valid
from campaign.core.pages import bound, done
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.mother.selectors.content import content_of
from campaign.games.mother.services import advances
from campaign.players.request import Request
from rules.dice import choose
from rules.mother import build as builds
from rules.mother.build import ABILITIES, ENDURANCE, POINTS, ROLL, Build, Options
from rules.mother.catalogues import Content
from rules.mother.rulings import BASICS
from rules.mother.sheet import Sheet
from rules.mother.traits import SELF_IMPROVEMENT
from rules.parsing import Json, parse

SURNAMES = ("Abara", "Brandt", "Castellan", "Drummond", "Ekwueme", "Farrow", "Ishikawa", "Voss")
JOBS = ("Pilot", "Engineer", "Medic", "Corporal", "Navigator", "Quartermaster")


class BuildForm(forms.Form):
    name = forms.CharField(max_length=80)
    liabilities = forms.MultipleChoiceField(required=False)
    to_roll = forms.TypedChoiceField(
        label="Liabilities to roll for", choices=[(0, "None"), (1, "One"), (2, "Two")], coerce=int
    )
    roll_assets = tick("Roll for any free assets that are left")
    based_on = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, me: Member, character: Character | None, **kwargs: Any) -> None:
        self.content = content = content_of(me.campaign)
        self.before = before = parse(Build, character.build if character else {})
        is_settled = character and character.has_played
        self.terms = before.terms if is_settled else parse(Options, me.campaign.options)
        # One that was chosen before Mother called for dice keeps its choices.
        was_chosen = any(
            builds.unrolled_faults(before.model_copy(update={"terms": self.terms}), content)
        )
        self.must_roll = self.terms.rolled and not (me.is_gm or (character and was_chosen))
        self.rolled_assets = self.terms.free_assets * self.must_roll
        by_dice = [key for key in before.rolled if key in content.assets][: self.rolled_assets]
        initial = {
            **{key: before.points(key) for key in ABILITIES},
            **(Counter(before.assets) - Counter(by_dice)),
            "liabilities": before.liabilities,
            "to_roll": max(1, len(before.liabilities)) * self.must_roll,
            **({"name": character.name, "based_on": character.current.number} if character else {}),
        }
        super().__init__(initial=initial, **kwargs)
        self.fields |= {
            key: forms.IntegerField(label=key.title(), min_value=1, max_value=99)
            for key in ABILITIES
        }
        self.fields |= {each.key: count_field(each.name, 0, 11) for each in content.assets}
        self.fields["liabilities"].choices = content.liabilities.choices  # type: ignore[attr-defined]

    @property
    def abilities(self) -> list[forms.BoundField]:
        return [self[key] for key in ABILITIES]

    @property
    def assets(self) -> list[tuple[Any, forms.BoundField]]:
        return [(each, self[each.key]) for each in self.content.assets]

    @property
    def build(self) -> Build:
        """As far as the form is sound."""
        sent = {**self.initial, **getattr(self, "cleaned_data", {})}
        before = self.before
        ticked = [] if self.must_roll else sent["liabilities"]
        liabilities = ticked + [ROLL] * sent["to_roll"]
        chosen = Counter({each.key: sent.get(each.key) or 0 for each in self.content.assets})
        assets = [ROLL] * self.rolled_assets + list(chosen.elements())
        build = before.model_copy(
            update={
                "abilities": {key: sent[key] for key in ABILITIES},
                "liabilities": liabilities,
                "terms": self.terms,
            }
        )
        assets += [ROLL] * (build.free_assets - len(assets)) * bool(sent.get("roll_assets"))
        improved = [*assets, *before.advances].count(SELF_IMPROVEMENT) + assets.count(ROLL)
        overcome = [key for key in before.overcome if key in liabilities or ROLL in liabilities][
            :improved
        ]
        return build.model_copy(update={"assets": assets, "overcome": overcome})


@member_view
def build_character(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    """Through htmx, it only shows the sheet so far."""
    character = None if pk is None else get_controlled_character(me, pk)
    if character and character.has_played and "creation" not in request.GET:
        return redirect("mother:advance", me.campaign_id, pk)
    form = bound(request, BuildForm, me=me, character=character)
    if form.is_valid() and not request.htmx:
        sent = {"name": form.cleaned_data["name"], "build": form.build.as_json(), "by": me}
        with refusals(form):
            if not character:
                made = characters.create(player=me, **sent)
                return done(request, f"{made} has joined the crew.", made)
            characters.revise(character=character, based_on=form.cleaned_data["based_on"], **sent)
            return done(request, "Saved.", character)
    build = form.build
    faults = [each.message for each in builds.faults(build, form.content)]
    context: Json = {
        "form": form,
        "character": character,
        "sheet": Sheet(build, me.campaign.situation(), form.content),
    }
    context |= {
        "faults": faults,
        "refused": [] if request.htmx else problems(form),
        "liabilities": form.content.liabilities,
        "basics": {each.key: each.summary for each in BASICS},
    }
    return render(request, "games/mother/builder.html", context)


@require_POST
@member_view
def roll_character(request: Request, me: Member) -> HttpResponse:
    free = parse(Options, me.campaign.options).free_assets + 1
    points = Counter(
        [*ABILITIES, *(choose(ABILITIES, app_dice) for _ in range(POINTS - len(ABILITIES)))]
    )
    build = {"abilities": points, "liabilities": [ROLL] * 2, "assets": [ROLL] * free}
    name = f"{choose(JOBS, app_dice)} {choose(SURNAMES, app_dice)}"
    made = characters.create(name=name, build=build, player=me, by=me)
    return done(request, f"{made} is out of cryosleep.", made)


class AdvanceForm(forms.Form):
    based_on = forms.IntegerField()

    def __init__(self, content: Content, data: QueryDict) -> None:
        super().__init__(data)
        totals = [(key, key) for key in (*ABILITIES, ENDURANCE)]
        choices = [*totals, *content.assets.choices, *content.liabilities.choices]
        self.fields = {"key": forms.ChoiceField(choices=choices), **self.fields}


@member_view
def advance(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    content = content_of(me.campaign)
    if request.method == "POST":
        sent = valid(AdvanceForm(content, request.POST))
        act = advances.overcome if sent["key"] in content.liabilities else advances.advance
        return done(request, act(character=character, by=me, **sent), request.path)
    sheet = advances.sheet_of(character)
    totals = sheet.abilities | {ENDURANCE: sheet.totals["max_endurance"]}
    context = {
        "character": character,
        "sheet": sheet,
        "raises": [(key, total.value, sheet.price_of(key)) for key, total in totals.items()],
        "asset_price": sheet.price_of("asset"),
        "assets": [
            (each, held := sheet.held[each.key], held == sheet.build.limit(each))
            for each in content.assets
        ],
    }
    return render(request, "games/mother/advance.html", context)
