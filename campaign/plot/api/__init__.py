"""The API of rumours, votes, clocks and consequences."""

from campaign.plot.api import clocks, rumours, votes

urlpatterns = [
    *clocks.urlpatterns,
    *rumours.urlpatterns,
    *votes.urlpatterns,
]
