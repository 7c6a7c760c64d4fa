"""The pages of rumours, votes, clocks and consequences."""

from campaign.plot.urls import clocks, inbox, rumours

urlpatterns = [
    *clocks.urlpatterns,
    *inbox.urlpatterns,
    *rumours.urlpatterns,
]
