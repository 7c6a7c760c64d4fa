from campaign.starships.api import voyages

urlpatterns = [*voyages.urlpatterns]
