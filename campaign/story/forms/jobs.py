"""A job's part of the note editor, and the small forms on its page."""

from typing import Any

from django import forms

from campaign.core.forms import (
    LinkingTextarea,
    MoneyField,
    ProseField,
    changed_values,
    checkbox_field,
    count_field,
    field_of,
    max_length_of,
)
from campaign.crews.models import Member
from campaign.starships.forms.fields import world_field
from campaign.starships.forms.hold import MOST_PASSENGERS, TonsField
from campaign.story.forms.rewards import marking_secrets
from campaign.story.models import Job, Layer
from campaign.story.models.jobs import MOST_STEPS
from rules.encounters.people_tables import TRUTHS

LONGEST_TWIST = 300
NUMBERS = ("reward", "advance", "standing_steps", "kilograms", "berths")


class JobForm(forms.Form):
    """The terms of a job, which only a GM sets."""

    template_name = "story/jobs/form.html"

    reward = MoneyField(required=False)
    advance = MoneyField(
        required=False, help_text="Part of the reward. The crew purse gets it on taking the job."
    )
    standing_steps = count_field(
        "Steps of standing",
        0,
        MOST_STEPS,
        "House rule: the patron’s standing rises this far if paid, and falls if failed.",
    )
    cargo = field_of(Job, "cargo")
    kilograms = TonsField(label="Tons", required=False)
    passengers = field_of(Job, "passengers")
    berths = count_field("How many", 1, MOST_PASSENGERS)
    needs = field_of(Job, "needs")
    other_reward = field_of(Job, "other_reward", label="Reward in words", help_text="")
    twist = field_of(Job, "twist")

    def __init__(self, *, me: Member, job: Job, **kwargs: Any) -> None:
        opened = {name: value or None for name, value in forms.model_to_dict(job).items()}
        opened |= {"standing_steps": job.standing_steps}
        opened |= {f"twist_{number}": text for number, text in job.own_twists.items()}
        super().__init__(initial=opened | kwargs.pop("initial", {}), prefix="job", **kwargs)
        self.job = job
        campaign = me.campaign
        contacts = campaign.contacts.kept().order_by("note__title")
        self.fields["patron"] = marking_secrets(
            forms.ModelChoiceField(contacts, required=False, empty_label="Nobody")
        )
        self.fields["world"] = world_field(me, label="Place", empty_label="Nowhere in particular")
        self.fields["reward"].label = f"Reward in {campaign.coin.unit}"
        for number, usual in TRUTHS.rows.items():
            self.fields[f"twist_{number}"] = forms.CharField(
                max_length=LONGEST_TWIST,
                required=False,
                widget=forms.TextInput({"placeholder": usual}),
            )
        if not campaign.has_money:
            del self.fields["advance"]
            self.fields["reward"].help_text = "Those who attend share it."

    @property
    def twist_fields(self) -> list[forms.BoundField]:
        return [self[f"twist_{number}"] for number in TRUTHS.rows]

    @property
    def entered(self) -> dict[str, Any]:
        """What to save, as `jobs.edit` takes it: of an old job, only what was edited."""
        values = changed_values(self) if self.job.pk else dict(self.cleaned_data)
        twists = [name for name in values if name.startswith("twist_")]
        values["twists"] = {name.removeprefix("twist_"): values.pop(name) for name in twists}
        return values | {name: values[name] or 0 for name in NUMBERS if name in values}


class LayerForm(forms.Form):
    text = ProseField(
        label="What the crew finds out",
        max_length=max_length_of(Layer, "text"),
        widget=LinkingTextarea(3),
    )


class LoadForm(forms.Form):
    """Which ship takes a job's cargo and passengers."""

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        ships = me.campaign.ships.select_related("item")
        self.fields["ship"] = forms.ModelChoiceField(ships, label="Carry it in", empty_label=None)
        if me.is_gm:
            self.fields["overrule"] = checkbox_field("Allow it even if there is no room")
