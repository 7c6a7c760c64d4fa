from django.urls import include, path

from campaign.encounters.views import charts, encounters, wildlife

FINDING = "<int:pk>/findings/<int:finding>"
ROW = "wilds/<int:pk>/rows/<int:total>"

pages = [
    path("", encounters.index, name="encounters"),
    path("animal/", wildlife.animal, name="find-animal"),
    path("day/", wildlife.explore, name="explore"),
    path("week/", encounters.week, name="week-in-port"),
    path("seek/", encounters.seek, name="seek-encounter"),
    path("space/", encounters.space, name="space-encounter"),
    path("<int:pk>/", encounters.show, name="encounter"),
    path("<int:pk>/discard/", encounters.discard, name="discard-encounter"),
    path(f"{FINDING}/rethrow/", encounters.rethrow, name="rethrow-finding"),
    path(f"{FINDING}/throw/<slug:sequel>/", encounters.follow_up, name="follow-up-finding"),
    path(f"{FINDING}/fight/", encounters.fight, name="fight-finding"),
    path("worlds/<int:pk>/theme/", wildlife.theme, name="world-theme"),
    path("wilds/new/", wildlife.new_table, name="new-animal-table"),
    path("wilds/<int:pk>/", wildlife.show, name="animal-table"),
    path("wilds/<int:pk>/day/", wildlife.day, name="spend-day"),
    path("wilds/<int:pk>/delete/", wildlife.delete, name="delete-animal-table"),
    path(f"{ROW}/", wildlife.describe, name="describe-row"),
    path(f"{ROW}/reroll/", wildlife.reroll, name="reroll-row"),
    path(f"{ROW}/meet/", wildlife.meet, name="meet-row"),
    path(f"{ROW}/fight/", wildlife.fight, name="fight-row"),
    path("tables/", charts.index, name="encounter-charts"),
    path("tables/<slug:chart>/", charts.edit, name="encounter-chart"),
    path("rules/<slug:catalogue>/", charts.reference, name="encounter-reference"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/encounters/", include(pages))]
