from django.urls import URLPattern, URLResolver, include, path

from campaign.pictures.views import FOLDER
from campaign.starships.views import damage, hold, pictures, ships, stations, voyages

of_ship = [
    path("", ships.ship, name="ship"),
    path("print/", ships.printed, name="print-ship"),
    path("paint/", pictures.paint, name="paint-ship"),
    path("identity/", ships.edit_identity, name="ship-identity"),
    path("log/", ships.whole_log, name="ship-log"),
    path("log/<int:line>/delete/", ships.delete_note, name="delete-log-line"),
    path("cargo/new/", hold.load_cargo, name="load-cargo"),
    path("passengers/new/", hold.book_passengers, name="book-passengers"),
    path("passengers/<int:party>/land/", hold.land_passengers, name="land-passengers"),
    path("stow/", hold.stow, name="stow"),
    path("stowed/<int:stowed>/unload/", hold.unstow, name="unstow"),
    path("empty/", hold.empty, name="empty-ship"),
    path("berths/", hold.berths, name="ship-berths"),
    path("hit-points/", damage.change_hit_points, name="ship-hit-points"),
    path("repair/", damage.repair, name="repair-ship"),
    path("criticals/<str:critical>/repair/", damage.fix_critical, name="fix-critical"),
    path("stations/", stations.assign, name="assign-station"),
    path("stations/<int:post>/leave/", stations.leave, name="leave-ship-station"),
    path("place/", voyages.place, name="place-ship"),
]
of_ships: list[URLPattern | URLResolver] = [
    path("", ships.ships, name="ships"),
    path("<int:pk>/", include(of_ship)),
    path("lots/<int:pk>/", hold.edit_cargo, name="edit-cargo"),
    path("lots/<int:pk>/hand-over/", hold.hand_over_cargo, name="hand-over-cargo"),
    path("lots/<int:pk>/deliver/", hold.hand_over_cargo, {"is_delivery": True}, "deliver-cargo"),
]
of_voyages = [
    path("new/", voyages.plan, name="plan-voyage"),
    path("rates/", voyages.rates, name="voyage-rates"),
    path("<int:pk>/confirm/", voyages.confirm, name="confirm-voyage"),
    path("<int:pk>/overrule/", voyages.confirm, {"overrule": True}, name="overrule-voyage"),
    path("<int:pk>/decline/", voyages.decline, name="decline-voyage"),
    path("<int:pk>/undo/", voyages.undo, name="undo-voyage"),
]
urlpatterns = [
    path("campaigns/<int:campaign_id>/ships/", include(of_ships)),
    path("campaigns/<int:campaign_id>/galaxy/voyages/", include(of_voyages)),
    path(f"{FOLDER}ships/<code>.svg", pictures.picture, name="ship-picture"),
]
