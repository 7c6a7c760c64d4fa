"""Making a character, and buying one advance."""

from collections import Counter
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.characters.models import Character
from campaign.core.forms import checkbox_field, count_field, field_of
from campaign.crews.models import Member
from campaign.games.mother.selectors.content import content_offered_to
from rules.mother import build as builds
from rules.mother.build import ABILITIES, ENDURANCE, ROLL, Build, Options
from rules.mother.catalogues import Content
from rules.mother.sheet import Sheet
from rules.mother.traits import SELF_IMPROVEMENT
from rules.parsing import parse

WITHDRAWN = "Something that you chose is no longer on offer. Choose again."


class BuildForm(forms.Form):
    """A whole character on one page, so this builder keeps no draft."""

    name = field_of(Character, "name")
    to_roll = forms.TypedChoiceField(
        label="Liabilities to roll for", choices=[(0, "None"), (1, "One"), (2, "Two")], coerce=int
    )
    roll_assets = checkbox_field("Roll for any free assets that are left")
    based_on = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, me: Member, character: Character | None, **kwargs: Any) -> None:
        content = content_offered_to(me)
        before = parse(Build, character.build if character else {})
        self.content = content
        self.before = before
        self.offered_assets = content.assets.offered_with(before.assets)
        self.offered_liabilities = content.liabilities.offered_with(before.liabilities)
        is_settled = character and character.has_played
        self.terms = before.terms if is_settled else parse(Options, me.campaign.options)
        # One that was chosen before Mother called for dice keeps its choices.
        was_chosen = any(
            builds.unrolled_faults(before.model_copy(update={"terms": self.terms}), content)
        )
        self.must_roll = self.terms.rolled and not (me.is_gm or (character and was_chosen))
        self.rolled_assets = self.terms.free_assets if self.must_roll else 0
        by_dice = [key for key in before.rolled if key in content.assets][: self.rolled_assets]
        initial = {
            **{key: before.points(key) for key in ABILITIES},
            **(Counter(before.assets) - Counter(by_dice)),
            "liabilities": before.liabilities,
            "to_roll": max(1, len(before.liabilities)) if self.must_roll else 0,
            **({"name": character.name, "based_on": character.current.number} if character else {}),
        }
        super().__init__(initial=initial, **kwargs)
        self.fields |= {
            key: forms.IntegerField(label=key.title(), min_value=1, max_value=99)
            for key in ABILITIES
        }
        self.fields |= {each.key: count_field(each.name, 0, 11) for each in self.offered_assets}
        self.fields["liabilities"] = forms.MultipleChoiceField(
            choices=[(each.key, each.name) for each in self.offered_liabilities],
            required=False,
            error_messages={"invalid_choice": WITHDRAWN},
        )

    def clean(self) -> None:
        """Refuse an asset that an old page still offered, instead of quietly leaving it out."""
        gone = self.content.assets.unlisted - self.fields.keys()
        if any(self.data.get(key, "") not in ("", "0") for key in gone):
            raise forms.ValidationError(WITHDRAWN)

    @property
    def abilities(self) -> list[forms.BoundField]:
        return [self[key] for key in ABILITIES]

    @property
    def assets(self) -> list[tuple[Any, forms.BoundField]]:
        """Each asset on offer, with its field."""
        return [(each, self[each.key]) for each in self.offered_assets]

    @property
    def build(self) -> Build:
        """The build, from the form's sound fields and the opening values of the others."""
        sent = {**self.initial, **getattr(self, "cleaned_data", {})}
        before = self.before
        ticked = [] if self.must_roll else sent["liabilities"]
        liabilities = ticked + [ROLL] * sent["to_roll"]
        chosen = Counter({each.key: sent.get(each.key) or 0 for each in self.offered_assets})
        assets = [ROLL] * self.rolled_assets + list(chosen.elements())
        build = before.model_copy(
            update={
                "abilities": {key: sent[key] for key in ABILITIES},
                "liabilities": liabilities,
                "terms": self.terms,
            }
        )
        if sent.get("roll_assets"):
            assets += [ROLL] * (build.free_assets - len(assets))
        improved = [*assets, *before.advances].count(SELF_IMPROVEMENT) + assets.count(ROLL)
        overcome = [key for key in before.overcome if key in liabilities or ROLL in liabilities]
        return build.model_copy(update={"assets": assets, "overcome": overcome[:improved]})


class AdvanceForm(forms.Form):
    """The ability or asset to buy, or the liability to overcome."""

    based_on = forms.IntegerField()

    def __init__(self, content: Content, sheet: Sheet, data: QueryDict) -> None:
        super().__init__(data)
        totals = [(key, key) for key in (*ABILITIES, ENDURANCE)]
        liabilities = [(key, key) for key in sheet.build.liabilities]
        choices = [*totals, *content.assets.choices, *liabilities]
        key = forms.ChoiceField(choices=choices, error_messages={"invalid_choice": WITHDRAWN})
        self.fields = {"key": key, **self.fields}
