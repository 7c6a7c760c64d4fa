"""Setting up an ability roll or an attack."""

from typing import Any

from django import forms

from campaign.characters.models import Character
from campaign.combat.forms import offer_secrecy
from campaign.core.forms import checkbox_field, count_field
from campaign.crews.models import Member
from campaign.games.mother.forms.campaign import enemy_choices
from campaign.games.mother.selectors import sheets
from campaign.games.mother.selectors.sheets import sheet_of
from rules.errors import Fault, Invalid
from rules.mother import attack_rolls, rolls
from rules.mother.attack_rolls import SIZES, Attack
from rules.mother.bestiary import ENEMIES
from rules.mother.build import ABILITIES
from rules.mother.sheet import Sheet
from rules.mother.weapons_and_equipment import ROUNDS

USUAL_THRESHOLD = 15
"""What a roll is against until someone says otherwise. The book leaves it to Mother."""
SHOTS = [(key, f"{key.title()} ({rounds})") for key, rounds in ROUNDS.items()]


class PointsForm(forms.Form):
    """Whether an ability's points count double or half."""

    doubled = checkbox_field("Points count double, as with Leader")
    halved = checkbox_field("Points count half")


class TaskForm(PointsForm):
    """An ability roll against a threshold, which may be a hack or a repair."""

    ability = forms.ChoiceField(
        choices=[(key, key.title()) for key in ABILITIES], initial="intellect"
    )
    threshold = forms.IntegerField(
        min_value=1, max_value=999, initial=USUAL_THRESHOLD, help_text="Mother sets it."
    )
    field_order = ["ability", "threshold"]

    def __init__(self, character: Character, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer_secrecy(self, me)
        sheet = sheet_of(character)
        for name, label, things in (
            ("hacking", "Hack with", sheet.kit.hacking_devices),
            ("repairing", "Repair", sheets.repairable(character)),
        ):
            if things:
                choices = [("", "Nothing"), *((each.held.id, each.held.name) for each in things)]
                self.fields[name] = forms.TypedChoiceField(
                    label=label, choices=choices, coerce=int, empty_value=None, required=False
                )
        if sheet.is_mechanic:
            self.fields["mending"] = checkbox_field("It repairs something else, such as a door")


class TargetForm(forms.Form):
    """What is aimed at, and from how far."""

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
    pinpoint = checkbox_field("Pinpoint")

    def clean(self) -> None:
        sent = self.cleaned_data
        enemy = ENEMIES.get(sent.get("enemy", ""))
        sent["enemy"] = enemy
        sent["area"] = enemy.area if enemy else sent.get("area") or 4


class AttackForm(PointsForm, TargetForm):
    """An attack. It has only the fields that matter to the character's weapons."""

    shot = forms.ChoiceField(
        choices=[("", "The lightest that it takes"), *SHOTS],
        required=False,
        widget=forms.Select({"data-follows": "arm"}),
    )
    piercing = checkbox_field("An extra action makes it pierce")
    locked_on = checkbox_field("The Smartgun is locked on")
    first_strike = checkbox_field("Nobody has attacked it yet")
    field_order = ["arm", "shot", "enemy", "area", "distance"]

    def __init__(self, sheet: Sheet, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer_secrecy(self, me)
        arms = attack_rolls.attack_options(sheet)
        choices = [
            (arm.key, arm.name if arm.rounds is None else f"{arm.name} ({arm.rounds} loaded)")
            for arm in arms
        ]
        self.fields["arm"] = forms.ChoiceField(label="With", choices=choices, initial=arms[0].key)
        guns = [each.weapon for each in arms if each.weapon]
        applies = {
            "piercing": any(each.ammunition == "variable" for each in guns),
            "locked_on": any(each.rule == "smartgun" for each in guns),
            "first_strike": sheet.held["strategist"],
            "shot": guns,
        }
        self.fields = {key: field for key, field in self.fields.items() if applies.get(key, True)}
        self.order_fields(self.field_order)

    def aim(self, sheet: Sheet) -> Attack:
        """Return the attack that the form describes, for the sheet as it is now."""
        sent = {**self.cleaned_data}
        if not (
            arm := {each.key: each for each in attack_rolls.attack_options(sheet)}.get(
                sent.pop("arm")
            )
        ):
            raise Invalid(Fault("arm", "That is no longer at hand."))
        points = rolls.ability_points(
            sheet, "accuracy", times=2 if sent.pop("doubled") else 1, halvings=sent.pop("halved")
        )
        sent["shot"] = sent.get("shot") or (arm.weapon.shots[0] if arm.weapon else "")
        return Attack(sheet, arm, points=points, **sent)


class CalculatorForm(TargetForm):
    """An attack by nobody in particular, for its odds."""

    accuracy = forms.IntegerField(min_value=0, max_value=999, initial=2)
    size = forms.ChoiceField(
        label="Weapon",
        choices=[("", "None: a bodily attack"), *((key, key.title()) for key in SIZES)],
        required=False,
    )
    shot = forms.ChoiceField(choices=SHOTS, initial="standard")
    field_order = ["accuracy", "size", "shot"]
