"""Success checks: the odds before the roll, and the dice after it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.characters.forms import character_field
from campaign.characters.models import Character
from campaign.characters.views import get_controlled_character
from campaign.combat.forms import offer_secrecy
from campaign.combat.views.results import rolled
from campaign.core.forms import count_field, problems, refusals, tick, valid
from campaign.core.pages import bound, prefilled
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.nameless.services import rolls
from campaign.games.nameless.services.growth import sheet_of
from campaign.players.request import Request
from rules.nameless import check_planning
from rules.nameless.check_planning import ATTACKS, HULL, MOST_PARTS, WEAPONS, Circumstances
from rules.nameless.checks import Attempt
from rules.nameless.profile import Profile
from rules.nameless.rulings import EARLY_KARMA
from rules.nameless.sheet import Sheet


class CheckForm(forms.Form):
    """Its fields are those of `Circumstances` that could matter to this Rating."""

    modifier = count_field("Modifier", -99, 99, "+1, +2 or +5 if easy. −1, −2 or −5 if hard.")
    resistance = count_field("Resistance", 0, 999, "The Rating that it is resisted with.")
    defence = count_field("Their defence", 0, 999, "For an attack. It is on their sheet.")
    impact = count_field("A fall or a crash", 0, 10**9, "In feet or mph.")
    karma = count_field("Yin or Yang", 0, 99, "Each is +1.")
    ambient = count_field("Ambient magic", -99, 99)
    skeptic = tick("They are a Skeptic")
    own_kind = tick("Among my own species")
    both_hands = tick("With both hands")
    ways = count_field("Split evenly into", 1, MOST_PARTS, "So many checks.")
    parts = forms.CharField(
        label="Or into these parts", max_length=80, required=False, help_text="Such as 5, 3."
    )
    assistants = count_field("Other assistants", 0, 99, "Each is +1.")

    LATER = ("ways", "parts", "partners", "assistants")

    def __init__(
        self,
        sheet: Sheet,
        profile: Profile,
        ref: str,
        crew: Iterable[Character],
        me: Member,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.sheet = sheet
        self.profile = profile
        self.ref = ref
        self.tools = {
            str(at): each for at, each in enumerate(check_planning.tools(self.sheet, profile, ref))
        }
        self.fields["tool"] = forms.TypedChoiceField(
            label="With",
            choices=[
                ("", "Nothing special"),
                *((at, f"{t.name} ({t.modifier:+})") for at, t in self.tools.items()),
            ],
            coerce=self.tools.get,
            initial=next(
                (at for at, each in self.tools.items() if each.is_weapon and ref in ATTACKS), ""
            ),
            required=False,
        )
        self.crew = {str(each.pk): (each.name, sheet_of(each).me.value(ref)) for each in crew}
        self.fields["partners"] = forms.TypedMultipleChoiceField(
            label="Team up with",
            choices=[(pk, f"{name} ({rating})") for pk, (name, rating) in self.crew.items()],
            coerce=self.crew.get,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.fields |= {key: tick(f"{key.title()} is on") for key in profile.switches}
        has = profile.creature.points
        applies = {
            "tool": self.tools,
            "partners": self.crew,
            "impact": ref == "power" or ref.startswith(HULL),
            "ambient": ref == "magic" or has("magical"),
            "skeptic": ref.partition(":")[0] in profile.content.abilities,
            "own_kind": ref in ("charm", "guile")
            and (has("bad-odor") or has("grotesque-appearance")),
            "both_hands": has("ambidexterity") and ref in ("brawl", *WEAPONS),
        }
        if ref.startswith(HULL):
            applies |= dict.fromkeys(self.fields.keys() - {"modifier", "impact", "karma"})
        self.fields = {key: field for key, field in self.fields.items() if applies.get(key, True)}
        self.order_fields(["tool"])
        offer_secrecy(self, me)

    def clean_parts(self) -> list[int]:
        if not re.fullmatch(r"[0-9 ,;+/]*", typed := self.cleaned_data["parts"]):
            raise forms.ValidationError("Enter whole numbers, such as 5, 3.")
        return [int(each) for each in re.findall(r"\d+", typed)]

    @property
    def attempts(self) -> list[Attempt]:
        sent = {key: value for key, value in self.cleaned_data.items() if value}
        profile = replace(
            self.profile, switched_on=[key for key in self.profile.switches if sent.pop(key, 0)]
        )
        planned = check_planning.plan_attempts(self.sheet, profile, self.ref, Circumstances(**sent))
        return planned + check_planning.malignant_gift_attempts(
            self.sheet, profile, self.ref
        ) * len(planned)


@member_view
def check(request: Request, me: Member, pk: int) -> HttpResponse:
    """Through htmx, it only works out the odds."""
    character = get_controlled_character(me, pk)
    sheet = sheet_of(character)
    ref = request.GET.get("rating", "power")
    profile = sheet.profiles.get(request.GET.get("who", ""))
    offered = (
        {each.ref: f"{each.name} {each.total.value}" for each in profile.ratings.values()}
        if profile
        else {}
    )
    offered |= {HULL + key: f"Hull of {each.name}" for key, each in sheet.growth.vehicles.items()}
    if not profile or ref not in offered:
        raise Http404
    crew = me.campaign.characters.active().with_sheets().exclude(pk=character.pk)
    form = prefilled(request, CheckForm, sheet=sheet, profile=profile, ref=ref, crew=crew, me=me)
    planned = []
    if form.is_valid():
        with refusals(form):
            secret = form.cleaned_data.pop("secret", False)
            planned = form.attempts
            if request.method == "POST" and not request.htmx:
                spent = form.cleaned_data["karma"] or 0
                return redirect(
                    rolls.make(
                        character=character,
                        attempts=planned,
                        who=profile.creature.name,
                        spent=spent,
                        secret=secret,
                        by=me,
                    )
                )
    context = {"character": character, "profile": profile, "offered": offered, "ref": ref}
    context |= {
        "form": form,
        "attempts": planned,
        "problems": problems(form),
        "rating": profile.ratings.get(ref),
    }
    return render(
        request,
        "games/nameless/check.html"
        + ("#odds" if request.htmx and request.method == "POST" else ""),
        context,
    )


class MeddlingForm(forms.Form):
    amount = forms.IntegerField(label="Yin or Yang", min_value=1, max_value=99, initial=1)
    do = forms.RegexField(r"^(help|hinder|reroll)(-[0-9]{1,2}){3}$")

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["payer"] = payer = character_field(
            me, "Who pays", "One of the GM's people", mine=True
        )
        if not me.is_gm:
            payer.empty_label = None
            payer.required = True


@member_view
def roll(request: Request, me: Member, pk: int) -> HttpResponse:
    made = get_object_or_404(rolls.seen_by(me), pk=pk)
    own = me.characters.active()
    form = bound(
        request,
        MeddlingForm,
        me=me,
        initial={"payer": own.filter(pk=made.character_id).first() or own.first()},
    )
    if form.is_bound:
        sent = valid(form)
        verb, *places = sent["do"].split("-")
        attempt, check, die = map(int, places)
        common = {"roll": made, "attempt": attempt, "payer": sent["payer"], "by": me}
        if verb == "reroll":
            return rolled(request, rolls.reroll(check=check, die=die, **common), made)
        amount = sent["amount"] * (1 if verb == "help" else -1)
        return rolled(request, rolls.shift(amount=amount, **common), made)
    context = {
        "roll": made,
        "form": form,
        "is_live": made.era == me.campaign.era and (me.is_gm or own.exists()),
        "can_shift": EARLY_KARMA.key not in me.campaign.house_rules,
        "own": own,
    }
    return render(request, "games/nameless/roll.html", context)
