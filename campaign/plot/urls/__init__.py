"""The pages of rumours, votes, clocks and consequences."""

from campaign.plot.urls import clocks, rumours

urlpatterns = [
    *clocks.urlpatterns,
    *rumours.urlpatterns,
]
