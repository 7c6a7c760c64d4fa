from django.urls import URLPattern, URLResolver, include, path

from campaign.combat.views import tracker
from campaign.fleet.models import Battle
from campaign.fleet.views import battles, overview, ships

BATTLE = {"kind": Battle}

of_ship = [
    path("", ships.ship, name="starship"),
    path("print/", ships.printed, name="print-starship"),
    path("refit/", ships.builder, name="refit-starship"),
    path("moves/<slug:key>/", ships.move),
    path("stations/", ships.take_station, name="take-station"),
    path("stations/<int:station>/leave/", ships.leave_station, name="leave-station"),
    path("delete/", ships.delete, name="delete-starship"),
]
of_battle = [
    path("", battles.battle, name="battle"),
    path("log/", tracker.log, BATTLE, name="battle-log"),
    path("moves/<slug:key>/", tracker.move, BATTLE),
    path("ships/<int:who>/", battles.ship),
    path("ships/<int:who>/moves/<slug:key>/", tracker.move, BATTLE),
    path("undo/<int:undone>/", tracker.undo, BATTLE, name="undo-battle-step"),
    path("rename/", tracker.rename, BATTLE, name="rename-battle"),
    path("delete/", tracker.delete, BATTLE, name="delete-battle"),
]
of_fleet: list[URLPattern | URLResolver] = [
    path("", overview.fleet, name="fleet"),
    path("rules/<slug:chapter>/", overview.reference, name="fleet-reference"),
    path("tables/", overview.tables, name="fleet-tables"),
    path("tables/restore/", overview.restore_tables, name="restore-fleet-tables"),
    path("starships/new/", ships.builder, name="new-starship"),
    path("starships/<int:pk>/", include(of_ship)),
    path("battles/new/", tracker.prepare, BATTLE, name="new-battle"),
    path("battles/<int:pk>/", include(of_battle)),
]
urlpatterns = [path("campaigns/<int:campaign_id>/table/fleet/", include(of_fleet))]
