"""How a session gives and takes back the awards that change the story."""

from campaign.crews.models import Campaign, Member
from campaign.sessions import hooks as sessions
from campaign.sessions.models import Award
from campaign.story.forms.rewards import RewardForm
from campaign.story.models import RewardKind
from campaign.story.selectors.sent_rewards import read_debt, read_job, read_terms
from campaign.story.services import jobs, payments, rewards
from rules.parsing import Json


def register() -> None:
    sessions.rewards = StoryRewards()


class StoryRewards(sessions.Rewards):
    kinds = RewardKind.values
    form = RewardForm

    def worth(self, kind: str, sent: Json, campaign: Campaign) -> Json | None:
        if kind == RewardKind.JOB:
            return payments.game_award(campaign, read_job(sent, campaign).balance)
        if kind == RewardKind.COLLECTED:
            return payments.game_award(campaign, read_debt(sent, campaign).amount)
        read_terms(sent, campaign)
        return None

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
