"""Giving and taking back a contact, a friend, an enemy, a favour, a secret or a promise of pay."""

from campaign.crews.models import Member
from campaign.journal.services import notes
from campaign.sessions.models import Award
from campaign.story.models import Contact, Favour, Reward, RewardKind
from campaign.story.selectors.rewards import label_of
from campaign.story.selectors.sent_rewards import Terms
from campaign.story.services import contacts, favours, payments, standing
from rules.errors import Conflict, Fault, Invalid

DIRECTIONS = {RewardKind.FRIEND: +1, RewardKind.ENEMY: -1}


def give(award: Award, terms: Terms, by: Member) -> None:
    """Make a saved award of one of the book's six kinds take effect. Call inside locked()."""
    kind = RewardKind(award.reward)
    contact = _introduce(terms.name, by) if terms.name else terms.contact
    reward = Reward(award=award, contact=contact, text=terms.text, amount=terms.amount)
    if contact and kind in DIRECTIONS:
        direction = DIRECTIONS[kind]
        steps = max(1, 1 - direction * contact.standing) if terms.steps is None else terms.steps
        reason = terms.text or f"Became {kind.label.lower()}"
        if steps:
            change = standing.move(contact=contact, steps=direction * steps, reason=reason, by=by)
            reward.standing_change = change
    if contact and kind in (RewardKind.FAVOUR, RewardKind.DEFERRED):
        text = terms.text or str(kind.label)
        reward.favour = favours.add(contact=contact, text=text, amount=terms.amount, by=by)
    if terms.note and terms.note.secret:
        reward.note = notes.reveal(note=terms.note, by=by)
    reward.save()
    relabel(reward)


def _introduce(name: str, by: Member) -> Contact:
    try:
        return contacts.add(name=name, by=by)
    except Invalid as taken:
        raise Invalid(Fault("name", f"{taken} Choose them, or use another name.")) from None


def collect(award: Award, debt: Favour) -> None:
    """Settle a deferred payment that has become this award. Call inside locked()."""
    if debt.is_settled:
        raise Conflict("That has already been paid.")
    if debt.rewards.filter(award__session=award.session).exists():
        raise Conflict(f"That was promised in {award.session}, so it is paid in a later one.")
    payments.require_can_change(award.session, debt.amount)
    debt.state = Favour.State.SETTLED
    debt.save()
    reward = Reward(award=award, contact=debt.contact, amount=debt.amount, favour=debt)
    reward.save()
    relabel(reward)


def take_back(reward: Reward, by: Member) -> None:
    """Undo what `give` or `collect` did. Someone who was new keeps their page."""
    if reward.standing_change:
        standing.take_back(change=reward.standing_change, by=by)
    if reward.note and not reward.note.deleted_at:
        notes.edit(note=reward.note, secret=True, by=by)
    favour = reward.favour
    if reward.award.reward == RewardKind.COLLECTED:
        payments.require_can_change(reward.award.session, reward.amount)
        if favour:
            favour.state = Favour.State.OWED
            favour.save()
    elif favour:
        if favour.is_settled and favour.amount:
            raise Conflict(f"“{reward}” has since been paid. Undo that payment first.")
        favour.delete()


def relabel(reward: Reward) -> None:
    """Save the label of a reward's award, as it should now read."""
    reward.award.label = label_of(reward)
    reward.award.save(update_fields=["label"])
