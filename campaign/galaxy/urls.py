from django.urls import URLPattern, URLResolver, include, path

from campaign.galaxy import views
from campaign.pictures.views import FOLDER

of_sector = [
    path("", views.galaxy, name="sector"),
    path("rename/", views.rename_sector, name="rename-sector"),
    path("move/", views.move_sector, name="move-sector"),
    path("delete/", views.delete_sector, name="delete-sector"),
    path("worlds/new/", views.new_world, name="new-world"),
]
of_world = [
    path("", views.world, name="world"),
    path("edit/", views.edit_world, name="edit-world"),
    path("reroll/", views.reroll, name="reroll-world"),
    path("reveal/", views.reveal_world, name="reveal-world"),
    path("hide/", views.hide_world, name="hide-world"),
    path("travel/", views.travel_to_world, name="travel"),
    path("delete/", views.delete_world, name="delete-world"),
]
in_the_galaxy: list[URLPattern | URLResolver] = [
    path("", views.galaxy, name="galaxy"),
    path("sectors/new/", views.new_sector, name="new-sector"),
    path("sectors/<int:pk>/", include(of_sector)),
    path("worlds/<int:pk>/", include(of_world)),
    path("legs/<int:pk>/take-back/", views.take_back, name="take-back-leg"),
]
urlpatterns = [
    path("campaigns/<int:campaign_id>/galaxy/", include(in_the_galaxy)),
    path(f"{FOLDER}worlds/<code>.svg", views.picture, name="world-picture"),
]
