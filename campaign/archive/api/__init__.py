"""The API of exports and imports."""

from campaign.archive.api import campaigns, newcomers

urlpatterns = [*campaigns.urlpatterns, *newcomers.urlpatterns]
