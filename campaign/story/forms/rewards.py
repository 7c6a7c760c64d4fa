"""The form that logs a story reward, beside those for XP and loot."""

from typing import Any

from django import forms
from django.utils.functional import cached_property

from campaign.core.forms import MoneyField, count_field, field_of
from campaign.journal.models import LONGEST_TITLE, Note
from campaign.sessions.forms.awards import AwardForm
from campaign.sessions.models import Session
from campaign.story.models import Contact, Reward, RewardKind
from campaign.story.models.jobs import MOST_STEPS
from campaign.story.selectors.sent_rewards import OF_THE_BOOK, read_terms
from rules import money
from rules.errors import Invalid
from rules.parsing import Json


def marking_secrets(field: Any) -> forms.Field:
    """Have a choice of contacts say which of them players cannot see."""
    field.label_from_instance = lambda who: f"{who} (secret)" if who.note.secret else str(who)
    return field  # type: ignore[no-any-return]


class RewardForm(AwardForm):
    kind = "story"
    title = "Story reward"

    reward = forms.ChoiceField(
        label="The crew gains", choices=[("", "—"), *((k.value, k.label) for k in OF_THE_BOOK)]
    )
    contact = marking_secrets(
        forms.ModelChoiceField(Contact.objects.none(), label="Who", required=False, empty_label="—")
    )
    name = forms.CharField(label="Or someone new", max_length=LONGEST_TITLE, required=False)
    text = field_of(Reward, "text", label="What, or why")
    amount = MoneyField(label="Amount promised", required=False)
    steps = count_field(
        "Steps of standing",
        0,
        MOST_STEPS,
        "House rule: blank for one, or enough to be friendly or unfriendly.",
    )
    note = forms.ModelChoiceField(
        Note.objects.none(), label="Note to reveal", required=False, empty_label="—"
    )

    def __init__(self, session: Session, **kwargs: Any) -> None:
        super().__init__(session, **kwargs)
        self.campaign = campaign = session.campaign
        fields: Any = self.fields
        fields["contact"].queryset = campaign.contacts.kept().order_by("note__title")
        secrets = campaign.notes.kept().without_scenes().filter(secret=True)
        fields["note"].queryset = secrets.defer("body", "gm_part").order_by("title")
        for name, field in fields.items():
            field.widget.attrs["data-reward"] = name
        if not campaign.has_money:
            del fields["amount"]

    @cached_property
    def changed_data(self) -> list[str]:
        """Until a kind is chosen the other fields are out of sight, so they do not count."""
        return super().changed_data if self["reward"].data else []

    def clean(self) -> None:
        if not self.errors:
            try:
                read_terms(self.award, self.campaign)
            except Invalid as error:
                for field, message in error.faults:
                    self.add_error(field if field in self.fields else None, message)

    @property
    def award(self) -> Json:
        """What was entered, leaving out the fields that this kind of reward does not show."""
        entered = self.cleaned_data
        kind = entered["reward"]
        sent = {"kind": kind, "name": entered["name"], "text": entered["text"]}
        if entered["contact"]:
            sent["contact"] = entered["contact"].pk
        if kind in (RewardKind.FRIEND, RewardKind.ENEMY):
            sent["steps"] = entered["steps"]
        if kind == RewardKind.DEFERRED and entered.get("amount"):
            sent["amount"] = money.decimal(entered["amount"])
        if kind == RewardKind.SECRET and entered["note"]:
            sent["note"] = entered["note"].pk
        return sent
