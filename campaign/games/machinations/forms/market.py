"""This game's part in the shop: homebrew wares, and the details of a purchase."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms

from campaign.core.forms import MoneyField
from campaign.crews.models import Member
from campaign.games.machinations.selectors.content import content_in
from campaign.market.forms import goods as market
from campaign.market.forms.goods import WorksAsForm
from rules import money
from rules.catalogue import Entry
from rules.goods import Listing
from rules.machinations.content.effects import titled
from rules.machinations.equipment import goods
from rules.machinations.equipment.cybernetics import GLITCH_TABLE
from rules.machinations.equipment.gear import QUALITIES, Gear, Ware
from rules.machinations.equipment.sample_designs import Sample
from rules.parsing import Json


class WareForm(WorksAsForm):
    kinds = ("armour", "forcefield", "close-weapon", "ranged-weapon")
    example_effects = "+1 Stealth, -2 Charm"
    like = forms.CharField(
        label="Works as",
        required=False,
        help_text="Name a weapon, a suit of armour or a forcefield from the shop.",
    )

    def originals(self) -> Iterator[tuple[Entry, Json]]:
        """Yield what is unlisted too, so that a ware which works as one can still be edited."""
        yield from super().originals()
        content = content_in(self.game)
        for kind, shelf in content.wares.shelves.items():
            for ware in shelf.among(shelf.unlisted):
                yield ware, {"kind": kind, "base": ware.key}
        for design in content.designs.among(content.designs.unlisted):
            yield design, design.goods.as_json()


class GoodsForm(market.GoodsForm):
    """The details that some wares need when they are bought, such as a quality."""

    def __init__(self, me: Member, listing: Listing, **kwargs: Any) -> None:
        super().__init__(me, listing, **kwargs)
        ware = listing.entry
        if not isinstance(ware, Ware) or isinstance(ware, Sample):
            return
        if listing.kind == "beast":
            self.fields["hit_dice"] = forms.IntegerField(
                label="Hit Dice", min_value=1, max_value=100
            )
        if listing.kind == "cybernetic" and me.is_gm:
            self.fields["glitch"] = forms.IntegerField(
                min_value=0,
                max_value=999,
                required=False,
                help_text="Only when adding one for free.",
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
        """Return the faces of the Glitch table for the losses that were named."""
        faces = {str(GLITCH_TABLE[face] or "dysmorphia"): face for face in range(1, 9)}
        words = [w for w in re.findall(r"\w+", self.cleaned_data["losses"].lower()) if w != "and"]
        if unknown := [word for word in words if word not in faces]:
            raise forms.ValidationError(f"“{unknown[0]}” is not an ability, or dysmorphia.")
        return [faces[word] for word in words]

    def clean_parcel_value(self) -> str:
        return money.decimal(self.cleaned_data["parcel_value"])
