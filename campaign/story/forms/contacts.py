"""The forms on a person's or a faction's page, and their part of the editor."""

from typing import Any

from django import forms

from campaign.combat.models import Fight, Phase
from campaign.core.forms import MoneyField, checkbox_field, count_field, field_of
from campaign.crews.models import Campaign
from campaign.encounters.forms.throwing import WorldField
from campaign.story.models import Contact, Favour, StandingChange
from rules.encounters.attitudes import STANDINGS


class DetailsForm(forms.Form):
    """What a GM says of a contact in the editor, besides the note's own fields."""

    role = field_of(Contact, "role", help_text="Such as “Harbour master”. Players see it.")
    met: dict[str, Any] = {}
    """The encounter and the finding that someone new is being saved from."""

    def __init__(self, campaign: Campaign, contact: Contact | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.contact = contact
        factions = campaign.contacts.kept().factions().exclude(pk=contact.pk if contact else 0)
        self.fields["world"] = WorldField(campaign, label="Home world")
        self.fields["faction"] = forms.ModelChoiceField(
            factions.by_name(),
            label="Belongs to",
            required=False,
            empty_label="No faction",
            help_text="Players see this if they know both. For a double agent, add a secret tie.",
        )


class MetForm(forms.Form):
    """Where someone new was met, as the address of a Save as NPC button gives it."""

    finding = forms.IntegerField()
    role = forms.CharField()

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.fields["encounter"] = forms.ModelChoiceField(campaign.encounters.all())

    @property
    def place(self) -> dict[str, Any]:
        """The encounter and the finding, unless that was since discarded or thrown again."""
        if not self.is_valid():
            return {}
        encounter = self.cleaned_data["encounter"]
        at = self.cleaned_data["finding"]
        found = encounter.found.get(at)
        is_same = found and found.name == self.cleaned_data["role"]
        return {"encounter": encounter, "finding": at} if is_same else {}


class StandingForm(forms.Form):
    standing = forms.TypedChoiceField(
        label="Move it to",
        choices=[(step, each.name) for step, each in reversed(STANDINGS.items())],
        coerce=int,
        help_text="Sworn enemy and Devoted are a house rule. No throw reaches them.",
    )
    reason = field_of(StandingChange, "reason", label="Why")
    is_secret = checkbox_field("Keep the reason secret")


class FavourForm(forms.Form):
    crew_owes = forms.TypedChoiceField(
        label="Who owes", coerce=lambda side: side == "crew", widget=forms.RadioSelect
    )
    text = field_of(Favour, "text", label="What is owed, or what for")

    def __init__(self, contact: Contact, **kwargs: Any) -> None:
        super().__init__(initial={"crew_owes": "contact"}, **kwargs)
        campaign = contact.campaign
        sides = [("contact", f"{contact} owes the crew"), ("crew", "The crew owes them")]
        self.fields["crew_owes"].choices = sides  # type: ignore[attr-defined]
        self.fields["character"] = forms.ModelChoiceField(
            campaign.characters.active(),
            label="Who in the crew",
            required=False,
            empty_label="The whole crew",
        )
        if campaign.has_money:
            self.fields["amount"] = MoneyField(
                required=False, help_text="For a debt of money. Settling it moves this much."
            )

    def clean_amount(self) -> int:
        return self.cleaned_data["amount"] or 0


class CallForm(forms.Form):
    request = field_of(Favour, "request", label="What is asked")


class JoinFightForm(forms.Form):
    """Which fight a contact joins, and how. With nothing filled in, it is the current one."""

    NEW = "new"

    fight = forms.ChoiceField(
        required=False, error_messages={"invalid_choice": "That fight is over, or was deleted."}
    )
    count = count_field("How many", 1, 30)
    hidden = checkbox_field("Hidden from the players")
    friendly = checkbox_field("On the players’ side")

    def __init__(self, contact: Contact, **kwargs: Any) -> None:
        super().__init__(initial={"count": 1}, **kwargs)
        open_fights = contact.campaign.fights.exclude(phase=Phase.OVER).defer("state")
        running_first = open_fights.order_by("-phase", "-id")
        self.fights: dict[str, Fight] = {str(each.pk): each for each in running_first}
        choices = [(pk, f"{each} ({each.phase})") for pk, each in self.fights.items()]
        self.fields["fight"].choices = [*choices, (self.NEW, "A new fight")]  # type: ignore[attr-defined]
        if not contact.is_faction:
            del self.fields["count"]

    def clean(self) -> dict[str, Any]:
        """Return the arguments of `add_to_fight`."""
        sent = self.cleaned_data
        chosen = sent.get("fight", "")
        where = {"fight": self.fights.get(chosen), "in_new_fight": chosen == self.NEW}
        return sent | where | {"count": sent.get("count") or 1}
