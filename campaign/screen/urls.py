from django.urls import include, path

from campaign.screen.views import scenes, screen, showings

in_campaign = [
    path("screen/", screen.screen, name="screen"),
    path("sessions/<int:pk>/screen/", screen.screen, name="screen"),
    path("sessions/<int:pk>/scenes/", scenes.add, name="add-scene"),
    path("sessions/<int:pk>/scenes/<int:scene>/", scenes.place, name="place-scene"),
    path(
        "sessions/<int:pk>/scenes/<int:scene>/at/<int:position>/", scenes.place, name="place-scene"
    ),
    path("scenes/<int:scene>/played/", scenes.mark, {"is_played": True}, name="scene-played"),
    path("scenes/<int:scene>/to-play/", scenes.mark, {"is_played": False}, name="scene-to-play"),
    path("show/notes/<int:pk>/", showings.show, {"rows": "notes"}, name="show-note"),
    path("show/worlds/<int:pk>/", showings.show, {"rows": "worlds"}, name="show-world"),
    path("show/pictures/<slug:stem>/", showings.show_picture, name="show-picture"),
    path("shown/", showings.unseen, name="unseen"),
    path("shown/<int:showing>/take-back/", showings.take_back, name="take-back-showing"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
