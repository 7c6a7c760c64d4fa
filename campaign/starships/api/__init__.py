"""The API of ships and vehicles."""

from campaign.starships.api import hold, ships, voyages

urlpatterns = [*ships.urlpatterns, *hold.urlpatterns, *voyages.urlpatterns]
