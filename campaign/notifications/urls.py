from django.urls import include, path

from campaign.notifications import views

of_discord = [
    path("", views.discord, name="discord"),
    path("test/", views.send_test, name="test-discord"),
    path("remove/", views.disconnect, name="remove-discord"),
]
urlpatterns = [
    path("calendar/<slug:feed>.ics", views.feed, name="calendar"),
    path("account/calendar/replace/", views.replace_feed, name="replace-calendar"),
    path("account/calendar/keep/", views.keep_feed, name="keep-calendar"),
    path("campaigns/<int:campaign_id>/settings/discord/", include(of_discord)),
]
