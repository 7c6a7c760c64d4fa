"""Pages that show the odds of a roll, and then make it."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from campaign.characters.models import Character
from campaign.characters.views import get_controlled_character
from campaign.combat.forms import offer_secrecy
from campaign.combat.views.results import rolled
from campaign.core.forms import count_field, problems, refusals, tick
from campaign.core.pages import prefilled
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.mother.forms import enemy_choices
from campaign.games.mother.services import actions
from campaign.games.mother.services.advances import sheet_of
from campaign.players.request import Request
from rules.errors import Fault, Invalid
from rules.mother import attack_rolls, rolls
from rules.mother.attack_rolls import SIZES, Aim, Attack
from rules.mother.bestiary import ENEMIES
from rules.mother.build import ABILITIES
from rules.mother.sheet import Sheet
from rules.mother.weapons_and_equipment import ROUNDS
from rules.parsing import parse

SHOTS = [(key, f"{key.title()} ({rounds})") for key, rounds in ROUNDS.items()]


class PointsForm(forms.Form):
    doubled = tick("Points count double, as with Leader")
    halved = tick("Points count half")


class TaskForm(PointsForm):
    ability = forms.ChoiceField(
        choices=[(key, key.title()) for key in ABILITIES], initial="intellect"
    )
    threshold = forms.IntegerField(
        min_value=1, max_value=999, initial=15, help_text="Mother sets it."
    )
    field_order = ["ability", "threshold"]

    def __init__(self, character: Character, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer_secrecy(self, me)
        sheet = sheet_of(character)
        for name, label, things in (
            ("hacking", "Hack with", sheet.kit.hacking_devices),
            ("repairing", "Repair", actions.repairable(character)),
        ):
            if things:
                choices = [("", "Nothing"), *((each.held.id, each.held.name) for each in things)]
                self.fields[name] = forms.TypedChoiceField(
                    label=label, choices=choices, coerce=int, empty_value=None, required=False
                )
        if sheet.is_mechanic:
            self.fields["mending"] = tick("It repairs something else, such as a door")


class TargetForm(forms.Form):
    enemy = forms.ChoiceField(
        label="Target",
        choices=[("", "Something else"), *enemy_choices("{0.area} ft")],
        required=False,
    )
    area = count_field("Or its width in feet", 1, 1000, "A person is 4.")
    distance = forms.IntegerField(
        label="Distance in feet",
        min_value=0,
        max_value=10_000,
        initial=4,
        help_text="From edge to edge.",
    )
    pinpoint = tick("Pinpoint")

    def clean(self) -> None:
        sent = self.cleaned_data
        sent["enemy"] = enemy = ENEMIES.get(sent.get("enemy", ""))
        sent["area"] = enemy.area if enemy else sent.get("area") or 4


class AttackForm(PointsForm, TargetForm):
    shot = forms.ChoiceField(
        choices=[("", "The lightest that it takes"), *SHOTS],
        required=False,
        widget=forms.Select({"data-follows": "arm"}),
    )
    piercing = tick("An extra action makes it pierce")
    locked_on = tick("The Smartgun is locked on")
    first_strike = tick("Nobody has attacked it yet")
    field_order = ["arm", "shot", "enemy", "area", "distance"]

    def __init__(self, sheet: Sheet, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer_secrecy(self, me)
        arms = attack_rolls.attack_options(sheet)
        choices = [(a.key, a.name + f" ({a.rounds} loaded)" * (a.rounds is not None)) for a in arms]
        self.fields["arm"] = forms.ChoiceField(label="With", choices=choices, initial=arms[0].key)
        guns = [each.weapon for each in arms if each.weapon]
        applies = {
            "piercing": any(each.ammunition == "variable" for each in guns),
            "locked_on": any(each.key == "smartgun" for each in guns),
            "first_strike": sheet.held["strategist"],
            "shot": guns,
        }
        self.fields = {key: field for key, field in self.fields.items() if applies.get(key, True)}
        self.order_fields(self.field_order)

    def aim(self, sheet: Sheet) -> Attack:
        sent = {**self.cleaned_data}
        if not (
            arm := {each.key: each for each in attack_rolls.attack_options(sheet)}.get(
                sent.pop("arm")
            )
        ):
            raise Invalid(Fault("arm", "That is no longer at hand."))
        points = rolls.ability_points(
            sheet, "accuracy", times=1 + sent.pop("doubled"), halvings=sent.pop("halved")
        )
        sent["shot"] = sent.get("shot") or (arm.weapon.shots[0] if arm.weapon else "")
        return Attack(sheet, arm, points=points, **sent)


class CalculatorForm(TargetForm):
    accuracy = forms.IntegerField(min_value=0, max_value=999, initial=2)
    size = forms.ChoiceField(
        label="Weapon",
        choices=[("", "None: a bodily attack"), *((key, key.title()) for key in SIZES)],
        required=False,
    )
    shot = forms.ChoiceField(choices=SHOTS, initial="standard")
    field_order = ["accuracy", "size", "shot"]


def _page(request: Request, form: forms.Form, title: str, **context: Any) -> HttpResponse:
    context |= {"form": form, "title": title, "problems": problems(form)}
    return render(request, "games/mother/roll.html" + ("#odds" if request.htmx else ""), context)


def _again(request: Request, form: forms.Form, said: str) -> HttpResponse:
    """Back to the same page, set up for another go."""
    kept = {
        name: form.data[name]
        for name in form.fields
        if name != "first_strike" and form.data.get(name)
    }
    return rolled(request, said, f"{request.path}?{urlencode(kept)}")


@member_view
def task(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    shown = {}
    form = prefilled(request, TaskForm, me=me, character=character)
    sheet = sheet_of(character)
    if form.is_valid():
        with refusals(form):
            secret = form.cleaned_data.pop("secret", False)
            attempt = (wanted := actions.Task(**form.cleaned_data)).attempt(sheet)
            points = wanted.points(sheet).plus(("Armor", -attempt.penalty))
            shown = {"odds": attempt.odds, "points": points, "threshold": attempt.threshold}
            if request.method == "POST" and not request.htmx:
                return _again(
                    request,
                    form,
                    actions.attempt(character=character, task=wanted, secret=secret, by=me),
                )
    return _page(request, form, "Make a roll", character=character, **shown)


@member_view
def attack(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    shown = {}
    form = prefilled(request, AttackForm, me=me, sheet=(sheet := sheet_of(character)))
    if form.is_valid():
        with refusals(form):
            secret = form.cleaned_data.pop("secret", False)
            aimed = form.aim(sheet)
            shown = {
                "odds": aimed.odds,
                "points": aimed.points,
                "to_hit": aimed.to_hit,
                "attack": aimed,
            }
            if request.method == "POST" and not request.htmx:
                said = actions.attack(character=character, aim=form.aim, secret=secret, by=me)
                return _again(request, form, said)
    return _page(request, form, "Attack", character=character, **shown)


@member_view
def calculator(request: Request, me: Member) -> HttpResponse:
    form = prefilled(request, CalculatorForm)
    shown = {}
    if form.is_valid():
        sent = form.cleaned_data
        aim = {key: sent[key] for key in Aim.model_fields} | (
            {} if sent["size"] else {"shot": None}
        )
        to_hit = parse(Aim, aim).to_hit
        shown = {
            "to_hit": to_hit,
            "odds": rolls.Attempt(to_hit.value, sent["accuracy"], is_attack=True).odds,
        }
    return _page(request, form, "To-hit calculator", **shown)
