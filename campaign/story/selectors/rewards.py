"""Story rewards: in words that every player may read, and those still to be paid."""

from collections.abc import Callable

from django.db.models import QuerySet
from django.utils.text import Truncator

from campaign.crews.models import Campaign
from campaign.story.models import Favour, Reward, RewardKind

SENTENCES = {
    RewardKind.CONTACT: "{who} is now a contact",
    RewardKind.FRIEND: "{who} is now a friend",
    RewardKind.ENEMY: "{who} is now an enemy",
    RewardKind.FAVOUR: "{who} owes the crew a favour",
    RewardKind.SECRET: "The crew learnt a secret",
    RewardKind.DEFERRED: "{who} promised to pay{amount} later",
    RewardKind.COLLECTED: "{who} paid the{amount} that was promised",
}


def in_words(
    reward: Reward, name: Callable[[object], str] = str, text: Callable[[object], str] = str
) -> str:
    """Return a reward as a sentence with no full stop. `name` and `text` may add markup.

    Of a secret contact it gives neither the name nor what the GM wrote.
    """
    kind = RewardKind(reward.award.reward)
    contact = reward.contact
    is_known = bool(contact and contact.is_public)
    amount = f" {reward.award.session.campaign.money(reward.amount)}" if reward.amount else ""
    said = SENTENCES[kind].format(who=name(contact) if is_known else "Someone", amount=amount)
    if kind == RewardKind.SECRET and is_known:
        said += f" about {name(contact)}"
    if (note := reward.note) and not (note.secret or note.deleted_at):
        said += f", {name(note)}"
    if reward.text and (is_known or kind == RewardKind.SECRET):
        said += f": {text(reward.text)}"
    return said


def label_of(reward: Reward) -> str:
    """Return its line in the session's list of awards."""
    return Truncator(in_words(reward)).chars(250)


def deferred_payments(campaign: Campaign) -> QuerySet[Favour]:
    """Return the debts to the whole crew that awards promised. Each is collected as loot."""
    promised = campaign.favours.filter(rewards__award__reward=RewardKind.DEFERRED)
    return promised.filter(amount__gt=0, crew_owes=False, character=None)
