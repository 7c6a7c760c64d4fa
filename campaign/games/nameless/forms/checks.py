"""Setting up a success check, and changing one after it is rolled."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms

from campaign.characters.forms import character_field
from campaign.characters.models import Character
from campaign.combat.forms import offer_secrecy
from campaign.core.forms import checkbox_field, count_field
from campaign.crews.models import Member
from campaign.games.nameless.selectors.sheets import sheet_of
from rules.nameless import check_planning
from rules.nameless.check_planning import HULL, MOST_PARTS, WEAPONS, Circumstances
from rules.nameless.checks import Attempt
from rules.nameless.profile import Profile
from rules.nameless.sheet import Sheet


class CheckForm(forms.Form):
    """The circumstances of a check. It has only the fields that could matter to this Rating."""

    modifier = count_field("Modifier", -99, 99, "+1, +2 or +5 if easy. −1, −2 or −5 if hard.")
    resistance = count_field("Resistance", 0, 999, "The Rating that it is resisted with.")
    defence = count_field("Their defence", 0, 999, "For an attack. It is on their sheet.")
    impact = count_field("A fall or a crash", 0, 10**9, "In feet or mph.")
    karma = count_field("Yin or Yang", 0, 99, "Each is +1.")
    ambient = count_field("Ambient magic", -99, 99)
    skeptic = checkbox_field("They are a Skeptic")
    own_kind = checkbox_field("Among my own species")
    both_hands = checkbox_field("With both hands")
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
        is_attack = check_planning.is_attack_skill(profile.content, ref)
        self.fields["tool"] = forms.TypedChoiceField(
            label="With",
            choices=[
                ("", "Nothing special"),
                *((at, f"{t.name} ({t.modifier:+})") for at, t in self.tools.items()),
            ],
            coerce=self.tools.get,
            initial=next(
                (at for at, each in self.tools.items() if each.is_weapon and is_attack), ""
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
        self.fields |= {key: checkbox_field(f"{key.title()} is on") for key in profile.switches}
        has = profile.creature.points
        applies = {
            "tool": self.tools,
            "partners": self.crew,
            "impact": ref == "power" or ref.startswith(HULL),
            "ambient": ref == "magic" or profile.creature.strength("magical"),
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
        typed = self.cleaned_data["parts"]
        if not re.fullmatch(r"[0-9 ,;+/]*", typed):
            raise forms.ValidationError("Enter whole numbers, such as 5, 3.")
        return [int(each) for each in re.findall(r"\d+", typed)]

    @property
    def attempts(self) -> list[Attempt]:
        """The checks to roll, and then one for each of those if the gift is malignant."""
        sent = {key: value for key, value in self.cleaned_data.items() if value}
        profile = replace(
            self.profile, switched_on=[key for key in self.profile.switches if sent.pop(key, 0)]
        )
        planned = check_planning.plan_attempts(self.sheet, profile, self.ref, Circumstances(**sent))
        risked = check_planning.malignant_gift_attempts(self.sheet, profile, self.ref)
        return planned + risked * len(planned)


class ChangeRollForm(forms.Form):
    """Who pays to change a roll, and how: `do` is a verb, an attempt, a check and a die."""

    amount = forms.IntegerField(label="Yin or Yang", min_value=1, max_value=99, initial=1)
    do = forms.RegexField(r"^(help|hinder|reroll)(-[0-9]{1,2}){3}$")

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        payer = character_field(me, "Who pays", "One of the GM's people", mine=True)
        self.fields["payer"] = payer
        if not me.is_gm:
            payer.empty_label = None
            payer.required = True
