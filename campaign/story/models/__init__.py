from campaign.story.models.contacts import Appearance, Contact, Favour, StandingChange
from campaign.story.models.jobs import Job, JobState, Layer

__all__ = ["Appearance", "Contact", "Favour", "Job", "JobState", "Layer", "StandingChange"]
