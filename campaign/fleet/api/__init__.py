"""The API of Fate starships and their battles."""

from campaign.fleet.api import battles, ships

urlpatterns = [*ships.urlpatterns, *battles.urlpatterns]
