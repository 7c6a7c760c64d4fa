import re
from decimal import ROUND_UP, Decimal
from itertools import groupby
from typing import Any

from django import forms

from campaign.core.forms import MoneyField, name_field
from campaign.crews.hooks import GameOptionsForm
from campaign.crews.models import Member
from campaign.games.machinations.services.experimental_tech import Spot
from campaign.market.forms import goods as market
from campaign.market.forms.goods import WorksAsForm
from campaign.sessions.forms.awards import AwardForm
from rules import money
from rules.goods import Listing
from rules.machinations.character.recovery import CARE
from rules.machinations.content.ability_methods import METHODS
from rules.machinations.content.conditions import CONDITIONS
from rules.machinations.content.effects import titled
from rules.machinations.equipment import goods
from rules.machinations.equipment.cybernetics import GLITCH_TABLE
from rules.machinations.equipment.gear import QUALITIES, Gear
from rules.machinations.sessions import awards


class KillForm(AwardForm):
    kind = "kill"
    title = "Kills"
    count = forms.IntegerField(label="How many", min_value=1, max_value=1000, initial=1)
    hit_dice = forms.IntegerField(
        label="Hit Dice",
        min_value=0,
        max_value=100,
        widget=forms.NumberInput({"placeholder": "0 if under 1"}),
    )
    grade = forms.ChoiceField(choices=awards.GRADE_NAMES.items(), initial="goon")
    name = name_field("Who")


class TrapForm(AwardForm):
    kind = "trap"
    title = "Traps"
    effect = forms.ChoiceField(
        choices=[("", "—"), *((key, key.capitalize()) for key in awards.TRAP_EFFECTS)]
    )
    disarm = forms.TypedChoiceField(
        label="To disarm", choices=[(n, f"{n:+}") for n in range(-2, 3)], coerce=int, initial=0
    )
    name = name_field("What")


class HoursField(forms.DecimalField):
    """Reads 2.5, 2,5, 2.5 hours, 2:30 and 2h 30m alike."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
    default_error_messages = {"invalid": "Enter hours as a number, such as 2.5 or 2:30."}

    def to_python(self, value: Any) -> Any:
        typed = re.sub(r"h(ou)?rs?", "h", str(value or "").lower().strip())
        if clock := re.fullmatch(r"(\d{1,3}) *[:h] *([0-5]\d) *(m|mins?|minutes)?", typed):
            # Rounded up, so that a third of an hour is not a hair short of its XP.
            return (
                int(clock[1])
                + (Decimal(clock[2]) / 60).quantize(Decimal("0.0001"), ROUND_UP).normalize()
            )
        return super().to_python(typed.removesuffix("h").replace(",", "."))


class EndingForm(forms.Form):
    hours = HoursField(label="Hours played", min_value=0, max_value=48)
    outcome = forms.ChoiceField(
        label="The adventure",
        choices=[
            (key, "Goes on" if key == "none" else f"{titled(key)} (+{xp} XP)")
            for key, xp in awards.OUTCOMES.items()
        ],
    )


class OptionsForm(GameOptionsForm):
    rolling_method = forms.ChoiceField(
        label="How players roll abilities",
        choices=[
            ("", "As they like, real dice included"),
            *((each.key, f"{each.name}: {each.summary}") for each in METHODS),
        ],
        required=False,
    )


class WareForm(WorksAsForm):
    kinds = ("armour", "forcefield", "close-weapon", "ranged-weapon")
    example_effects = "+1 Stealth, -2 Charm"
    like = forms.CharField(
        label="Works as",
        required=False,
        help_text="Name a weapon, a suit of armour or a forcefield from the shop.",
    )


class GoodsForm(market.GoodsForm):
    def __init__(self, me: Member, listing: Listing, **kwargs: Any) -> None:
        super().__init__(me, listing, **kwargs)
        if listing.kind not in goods.SHELVES:
            return
        ware = goods.SHELVES[listing.kind][listing.entry.key]
        if listing.kind == "beast":
            self.fields["hit_dice"] = forms.IntegerField(
                label="Hit Dice", min_value=1, max_value=100
            )
        if listing.kind == "cybernetic" and me.is_gm:
            self.fields["glitch"] = forms.IntegerField(
                min_value=0,
                max_value=999,
                required=False,
                help_text="Only when entering one as it stands.",
            )
            self.fields["losses"] = forms.CharField(
                label="What its Glitch cost",
                max_length=300,
                required=False,
                help_text="Likewise. A word for each loss: “Strength, Strength, dysmorphia”.",
            )
        if types := goods.damage_types(ware):
            self.fields["damage_type"] = forms.ChoiceField(
                choices=[(key, titled(key)) for key in types], required=False
            )
        if goods.courier_rate(ware):
            self.fields["parcel_value"] = MoneyField(label="What the parcel is worth")
        if isinstance(ware, Gear):
            self.fields["quality"] = forms.ChoiceField(
                choices=[
                    (each.key, f"{each.name} (×{float(each.factor):g})") for each in QUALITIES
                ],
                initial=goods.STANDARD,
                required=False,
            )

    def clean_losses(self) -> list[int]:
        faces = {str(GLITCH_TABLE[face] or "dysmorphia"): face for face in range(1, 9)}
        words = [w for w in re.findall(r"\w+", self.cleaned_data["losses"].lower()) if w != "and"]
        if unknown := [word for word in words if word not in faces]:
            raise forms.ValidationError(f"“{unknown[0]}” is not an ability, or dysmorphia.")
        return [faces[word] for word in words]

    def clean_parcel_value(self) -> str:
        return money.decimal(self.cleaned_data["parcel_value"])


class TuningForm(forms.Form):
    def __init__(self, spots: dict[str, Spot], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        in_use = [key for key in spots if spots[key].boosts]
        for name, label, keys in (("add", "Put on", [*spots]), ("remove", "Take off", in_use)):
            choices: list[tuple[str, Any]] = [("", "Nothing")]
            for (_, thing), its in groupby(keys, lambda key: (spots[key].item, spots[key].thing)):
                choices.append((thing, [(key, spots[key].label) for key in its]))
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
        self.fields["add"].help_text = "Each thing in a stack takes a boost of its own."


class RestForm(forms.Form):
    nights = forms.IntegerField(min_value=1, max_value=365)
    care = forms.ChoiceField(choices=[(key, key) for key in CARE])


class ConditionForm(forms.Form):
    condition = forms.ChoiceField(choices=[("roll", "roll"), *CONDITIONS.choices])
