from campaign.plot.models.clocks import Clock
from campaign.plot.models.rumours import Rumour

__all__ = ["Clock", "Rumour"]
