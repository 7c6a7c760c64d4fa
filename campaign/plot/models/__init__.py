from campaign.plot.models.clocks import Clock
from campaign.plot.models.generators import Deck
from campaign.plot.models.news import Headline
from campaign.plot.models.rumours import Rumour
from campaign.plot.models.threads import Consequence, Thread
from campaign.plot.models.votes import Comment, Vote

__all__ = ["Clock", "Comment", "Consequence", "Deck", "Headline", "Rumour", "Thread", "Vote"]
