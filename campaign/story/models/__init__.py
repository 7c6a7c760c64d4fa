from campaign.story.models.contacts import Appearance, Contact, Favour, StandingChange
from campaign.story.models.jobs import Job, JobState, Layer
from campaign.story.models.rewards import Reward, RewardKind
from campaign.story.models.ties import Pin, Tie

__all__ = [
    "Appearance",
    "Contact",
    "Favour",
    "Job",
    "JobState",
    "Layer",
    "Pin",
    "Reward",
    "RewardKind",
    "StandingChange",
    "Tie",
]
