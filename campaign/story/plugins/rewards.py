"""How a session gives and takes back the awards that change the story."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.crews.models import Campaign, Member
from campaign.sessions import hooks as sessions
from campaign.sessions.models import Award, State
from campaign.story.forms.rewards import RewardForm
from campaign.story.models import Favour, RewardKind
from campaign.story.selectors.rewards import deferred_payments
from campaign.story.selectors.sent_rewards import read_debt, read_job, read_terms
from campaign.story.services import jobs, payments, rewards
from rules.parsing import Json


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    sessions.rewards = StoryRewards()
    add_to_slot("session-notes", Piece(20, "story/debts_card.html", _debts))


def _debts(page: Context) -> dict[str, Any]:
    """Find the deferred payments that a GM could collect in the page's session."""
    session = page["session"]
    if not (page["me"].is_gm and session.state == State.OPEN):
        return {"debts": []}
    owed = deferred_payments(page["campaign"]).exclude(state=Favour.State.SETTLED)
    earlier = owed.exclude(rewards__award__session=session).filter(contact__note__deleted_at=None)
    return {"debts": earlier.select_related("contact__note")}


class StoryRewards(sessions.Rewards):
    kinds = RewardKind.values
    form = RewardForm

    def worth(self, kind: str, sent: Json, campaign: Campaign) -> sessions.Worth:
        if kind == RewardKind.JOB:
            job = read_job(sent, campaign)
            return sessions.Worth(payments.game_award(campaign, job.reward), job.advance_paid)
        if kind == RewardKind.COLLECTED:
            return sessions.Worth(payments.game_award(campaign, read_debt(sent, campaign).amount))
        read_terms(sent, campaign)
        return sessions.Worth()

    def give(self, award: Award, sent: Json, by: Member) -> None:
        if award.reward == RewardKind.JOB:
            jobs.close_as_paid(read_job(sent, by.campaign), award, by)
        elif award.reward == RewardKind.COLLECTED:
            rewards.collect(award, read_debt(sent, by.campaign))
        else:
            rewards.give(award, read_terms(sent, by.campaign), by)

    def take_back(self, award: Award, by: Member) -> None:
        if hasattr(award, "job"):
            jobs.undo_payment(award.job, by)
        elif hasattr(award, "effects"):
            rewards.take_back(award.effects, by)
