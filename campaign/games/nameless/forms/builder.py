"""The builder's forms: the basics of a character, and the options of one pick."""

from typing import Any

from django import forms

from campaign.characters.models import Draft
from campaign.core.forms import field_of, name_field
from campaign.games.nameless.selectors.builder import CharacterBuilder
from rules.nameless.creatures import POINTS_OF, QUALITIES_OF, SHIFTED, Creature
from rules.nameless.endowments import COMPANION, OBJECT, SHAPE_CHANGE
from rules.nameless.ratings import PERSON, QUALITIES, SHAPE, Rated
from rules.nameless.replaying_picks import can_be_an_object
from rules.nameless.traits import Hose, Trait


def quality_field(key: str) -> forms.IntegerField:
    """Return the field for the points in one Quality."""
    return forms.IntegerField(label=QUALITIES[key].name, min_value=1, max_value=999, initial=1)


class BasicsForm(forms.Form):
    name = field_of(Draft, "name")
    state = forms.ChoiceField(
        label="Made of",
        choices=[
            ("solid", "Something solid"),
            ("liquid", "A liquid"),
            ("gas", "A gas: 5 DP less, and you can fly"),
        ],
        help_text="A liquid or a gas can slip under doors, and cannot pick anything up.",
    )
    hobby = forms.CharField(
        label="A Hobby at 3",
        max_length=80,
        required=False,
        help_text="Optional. It replaces the DP that your Intellect would add.",
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields |= {key: quality_field(key) for key in PERSON}

    @property
    def qualities(self) -> list[tuple[Rated, forms.BoundField]]:
        return [(QUALITIES[key], self[key]) for key in PERSON]


class PickForm(forms.Form):
    """The options of one pick. It asks only what the entry leaves open."""

    def __init__(self, entry: Rated | Trait, builder: CharacterBuilder, **kwargs: Any) -> None:
        super().__init__(prefix="pick", **kwargs)
        self.entry = entry
        fields = self.fields
        is_gm = builder.me.is_gm
        can_remove = is_gm and not builder.creating
        subject = builder.subject
        self.held = subject.holdings_of(entry.key) if isinstance(subject, Creature) else []
        trait = entry if isinstance(entry, Trait) else None
        unlisted = builder.content.unlisted
        if trait and trait.kinds:
            fields["subject"] = forms.ChoiceField(
                label=entry.asks, choices=[k[:2] for k in trait.kinds if k.key not in unlisted]
            )
        elif entry.asks:
            fields["subject"] = forms.CharField(label=entry.asks, max_length=80)
        if trait and len(trait.tiers) > 1:
            held = [each.tier.key for each in self.held if not entry.asks]
            tiers = [(key, f"{name} ({points} DP)") for key, name, points in trait.tiers]
            fields["tier"] = forms.ChoiceField(
                label="Type" if entry.key in (COMPANION, "vehicle") else "Tier",
                choices=tiers,
                initial=held[0] if held else None,
            )
        if can_remove or not (trait and trait.most == 1):
            hint = "0 changes only the tier." if "tier" in fields else ""
            if can_remove:
                hint += " Negative removes."
            fields["points"] = forms.IntegerField(
                min_value=-100 if can_remove else 0, max_value=100, initial=1, help_text=hint
            )
        if can_be_an_object(entry) and OBJECT not in unlisted:
            fields["object"] = name_field("Half price if it needs an Object")
        qualities = {COMPANION: [each.key for each in QUALITIES], SHAPE_CHANGE: SHAPE}
        for key in qualities.get(entry.key, ()):
            fields[key] = quality_field(key)
        if is_gm:
            fields["free"] = forms.BooleanField(
                label="The GM's gift: no DP either way", required=False
            )

    @property
    def hint(self) -> str:
        """How many points a new companion or shape has to share out."""
        return {
            COMPANION: "Share 11 points over a person's Qualities, or 9 over an animal's.",
            SHAPE_CHANGE: "Share 11 points over the new shape's Qualities.",
        }.get(self.entry.key, "")

    def clean(self) -> None:
        """Gather a new companion's or shape's Qualities, which must add up to its points.

        It also marks as free the removal of anything that cannot be bought off.
        """
        sent = self.cleaned_data
        given = {key: sent.pop(key) for key in list(sent) if key in QUALITIES}
        can_be_bought_off = isinstance(self.entry, Hose) or getattr(self.entry, "bonus", False)
        if sent.get("points", 1) < 0 and not can_be_bought_off:
            sent["free"] = True  # Nothing else can be sold back, so it is simply taken away.
        is_new = not any(each.is_for(self.entry.key, sent.get("subject")) for each in self.held)
        if self.errors or not (given and is_new):
            return
        kind = SHIFTED if self.entry.key == SHAPE_CHANGE else sent["tier"]
        sent["qualities"] = {key: given[key] for key in QUALITIES_OF[kind]}
        total = sum(sent["qualities"].values())
        if total != POINTS_OF[kind]:
            names = ", ".join(map(str.title, QUALITIES_OF[kind]))
            raise forms.ValidationError(
                f"Share {POINTS_OF[kind]} points over {names}. That is {total}."
            )
