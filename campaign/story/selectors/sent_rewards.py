"""Reading a story reward from the JSON that describes an award."""

from dataclasses import dataclass
from typing import Annotated, Any

from django.db.models import QuerySet
from pydantic import Field, StringConstraints

from campaign.core.forms import max_length_of
from campaign.crews.models import Campaign
from campaign.journal.models import LONGEST_TITLE, Note
from campaign.story.models import Contact, Favour, Job, Reward, RewardKind
from campaign.story.models.jobs import MOST_STEPS
from campaign.story.selectors.rewards import deferred_payments
from rules.errors import Fault, Invalid
from rules.parsing import PRINTABLE, Document, Json, Key, Money, Whole, parse

OF_THE_BOOK = [kind for kind in RewardKind if kind not in (RewardKind.COLLECTED, RewardKind.JOB)]
LONGEST_TEXT = max_length_of(Reward, "text")

Words = Annotated[str, StringConstraints(strip_whitespace=True, pattern=PRINTABLE)]


class SentReward(Document):
    kind: Key
    contact: Whole | None = None
    name: Annotated[Words, Field(max_length=LONGEST_TITLE)] = ""
    text: Annotated[Words, Field(max_length=LONGEST_TEXT)] = ""
    amount: Money = 0
    steps: Annotated[Whole, Field(ge=0, le=MOST_STEPS)] | None = None
    note: Whole | None = None


class SentJob(Document):
    kind: Key
    job: Whole


class SentDebt(Document):
    kind: Key
    favour: Whole


@dataclass(frozen=True)
class Terms:
    """What the GM said of one of the book's six kinds of reward."""

    contact: Contact | None
    name: str
    """Of someone new, in place of a `contact`."""
    text: str
    amount: int
    steps: int | None
    """Of standing. With None, one, or as many as it takes to be friendly or unfriendly."""
    note: Note | None
    """A note to reveal."""


def read_terms(data: Json, campaign: Campaign) -> Terms:
    """Return a reward's terms, or refuse those that do not go with its kind."""
    sent = parse(SentReward, data)
    contact = _find(campaign.contacts.kept(), sent.contact, "contact")
    note = _find(campaign.notes.kept().without_scenes(), sent.note, "note")
    is_secret = sent.kind == RewardKind.SECRET
    if contact and sent.name:
        raise Invalid(Fault("name", "Choose someone, or name someone new, but not both."))
    if not (is_secret or contact or sent.name):
        raise Invalid(Fault("contact", "Choose someone, or name someone new."))
    if is_secret and not (sent.text or note):
        raise Invalid(Fault("text", "Say what the secret is, or choose a note to reveal."))
    if note and not is_secret:
        raise Invalid(Fault("note", "Only a secret reveals a note."))
    if sent.steps is not None and sent.kind not in (RewardKind.FRIEND, RewardKind.ENEMY):
        raise Invalid(Fault("steps", "Only a friend or an enemy moves a standing."))
    if sent.amount and not (sent.kind == RewardKind.DEFERRED and campaign.has_money):
        raise Invalid(Fault("amount", "Only a deferred payment, in a game with money, has one."))
    if sent.kind == RewardKind.DEFERRED and not (sent.amount or sent.text):
        raise Invalid(Fault("amount" if campaign.has_money else "text", "Say what is promised."))
    return Terms(contact, sent.name, sent.text, sent.amount, sent.steps, note)


def read_job(data: Json, campaign: Campaign) -> Job:
    """Return the job that an award is the pay for."""
    job: Job = _find(campaign.jobs.kept(), parse(SentJob, data).job, "job")
    return job


def read_debt(data: Json, campaign: Campaign) -> Favour:
    """Return the deferred payment that an award collects."""
    debt: Favour = _find(deferred_payments(campaign), parse(SentDebt, data).favour, "favour")
    return debt


def _find(rows: QuerySet[Any], pk: int | None, field: str) -> Any:
    """Return the row with this id, or None for no id. Refuse an id that is not among them."""
    found = rows.filter(pk=pk).first() if pk is not None else None
    if pk is not None and not found:
        raise Invalid(Fault(field, f"This campaign has no such {field}."))
    return found
