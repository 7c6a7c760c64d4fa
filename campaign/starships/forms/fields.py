"""Fields that the ships' forms share."""

from typing import Any

from django import forms

from campaign.crews.models import Member
from campaign.galaxy.selectors.labels import world_labels


def world_field(me: Member, **kwargs: Any) -> forms.Field:
    """Return an optional choice of the worlds that a member sees, with namesakes told apart."""
    worlds = me.campaign.worlds.seen_by(me)
    labels = world_labels(me.campaign, worlds)
    field: Any = forms.ModelChoiceField(worlds.order_by("name"), required=False, **kwargs)
    field.label_from_instance = lambda world: (
        labels[world.pk] if world.is_revealed else f"{labels[world.pk]} (hidden)"
    )
    return field  # type: ignore[no-any-return]
