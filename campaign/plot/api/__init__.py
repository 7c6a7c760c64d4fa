"""The API of rumours, votes, clocks and consequences."""

from campaign.plot.api import clocks, consequences, rumours, votes

urlpatterns = [
    *clocks.urlpatterns,
    *consequences.urlpatterns,
    *rumours.urlpatterns,
    *votes.urlpatterns,
]
