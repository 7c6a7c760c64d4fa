"""What ending a session asks about: deaths, a running fight, and XP that was not awarded."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.characters.models import Character
from campaign.core.forms import data_if_sent, error_list
from campaign.crews.models import Member
from campaign.sessions import hooks
from campaign.sessions.forms.departures import heir_field
from campaign.sessions.services.reports import unrecorded_deaths


class DeathForm(forms.Form):
    """Asks about a character whom the rules hold dead."""

    record = forms.ChoiceField(
        choices=[("yes", "Record the death"), ("no", "Decide later")], widget=forms.RadioSelect
    )

    def __init__(
        self, me: Member, character: Character, dead: list[Character], **kwargs: Any
    ) -> None:
        super().__init__(prefix=f"death-{character.pk}", **kwargs)
        self.character = character
        self.fields["record"].label = f"{character} is dead by the rules"
        self.fields["record"].error_messages["required"] = "Record the death, or decide later."
        self.fields["heir"] = heir_field(me, besides=dead)


class RunningFightForm(forms.Form):
    """Asks the GM to confirm that a fight stays running when the session ends."""

    leave = forms.BooleanField(error_messages={"required": "Tick this, or finish the fight."})

    def __init__(self, me: Member, fight: hooks.RunningFight, **kwargs: Any) -> None:
        super().__init__(prefix=f"running-{fight.id}", **kwargs)
        self.fight = fight
        self.fields["leave"].label = f"Leave “{fight.name}” running"
        if me.campaign.rules.evaporates:
            self.fields["leave"].help_text = "Nobody in it heals when shore leave closes."


class OffersForm(forms.Form):
    """Asks which of a finished fight's awards to log.

    An older fight's may have been logged by hand.
    """

    shown = forms.BooleanField(initial=True, widget=forms.HiddenInput)

    def __init__(self, fight: hooks.UnawardedFight, data: QueryDict | None) -> None:
        prefix = f"fight-{fight.id}"
        super().__init__(data_if_sent(data, prefix), prefix=prefix)
        self.fight = fight
        suggested = [at for at, offer in enumerate(fight.offers) if offer.suggested]
        self.fields["offers"] = forms.TypedMultipleChoiceField(
            label=fight.name if fight.is_recent else f"{fight.name}, from before this session",
            choices=[(at, offer.label) for at, offer in enumerate(fight.offers)],
            initial=suggested if fight.is_recent else [],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class LooseEndForms:
    """What ending a session asks about: deaths, a running fight, and XP that was not awarded."""

    def __init__(self, me: Member, data: QueryDict | None) -> None:
        dead = unrecorded_deaths(me.campaign)
        fight = hooks.fights.running(me.campaign)
        self.deaths = [DeathForm(me, character, dead, data=data) for character in dead]
        self.running = RunningFightForm(me, fight, data=data) if fight else None
        self.fights = [OffersForm(each, data) for each in hooks.fights.unawarded(me)]
        self.is_sent = data is not None

    @property
    def problems(self) -> list[str]:
        """Every error in these forms, and any fight that has finished since the page opened."""
        unseen = [form.fight for form in self.fights if self.is_sent and not form.is_bound]
        return [
            *error_list(*filter(None, [*self.deaths, self.running, *self.fights])),
            *(
                f"{fight.name} has finished since this page opened. Check its awards."
                for fight in unseen
            ),
        ]

    @property
    def heirs(self) -> dict[Character, Character | None]:
        """The heir of each character whose death is to be recorded."""
        recorded = [form for form in self.deaths if form.cleaned_data["record"] == "yes"]
        return {form.character: form.cleaned_data["heir"] for form in recorded}

    @property
    def offers(self) -> dict[int, list[int]]:
        """The places of the offers that were ticked, by their fight's id."""
        return {f.fight.id: f.cleaned_data["offers"] for f in self.fights if f.is_valid()}
