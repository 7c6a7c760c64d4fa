from django.urls import URLPattern, URLResolver, include, path

from campaign.fleet.views import battles, overview, ships

of_ship = [
    path("", ships.ship, name="starship"),
    path("print/", ships.printed, name="print-starship"),
    path("refit/", ships.builder, name="refit-starship"),
    path("moves/<slug:key>/", ships.move),
    path("stations/", ships.take_post, name="take-post"),
    path("stations/<int:post>/leave/", ships.leave_post, name="leave-post"),
    path("delete/", ships.delete, name="delete-starship"),
]
of_battle = [
    path("", battles.battle, name="battle"),
    path("log/", battles.log, name="battle-log"),
    path("moves/<slug:key>/", battles.move),
    path("ships/<int:hull>/", battles.ship),
    path("ships/<int:hull>/moves/<slug:key>/", battles.move),
    path("undo/<int:undone>/", battles.undo, name="undo-battle-step"),
    path("rename/", battles.rename, name="rename-battle"),
    path("delete/", battles.delete, name="delete-battle"),
]
of_fleet: list[URLPattern | URLResolver] = [
    path("", overview.fleet, name="fleet"),
    path("rules/<slug:chapter>/", overview.reference, name="fleet-reference"),
    path("tables/", overview.tables, name="fleet-tables"),
    path("tables/restore/", overview.restore_tables, name="restore-fleet-tables"),
    path("starships/new/", ships.builder, name="new-starship"),
    path("starships/<int:pk>/", include(of_ship)),
    path("battles/new/", battles.prepare, name="new-battle"),
    path("battles/<int:pk>/", include(of_battle)),
]
urlpatterns = [path("campaigns/<int:campaign_id>/table/fleet/", include(of_fleet))]
