from django.urls import include, path

from campaign.bridge import briefing, search, views

in_campaign = [
    path("", views.campaign, name="campaign"),
    path("crew/", views.crew, name="crew"),
    path("briefing/", briefing.briefing, name="briefing"),
    path("search/", search.search, name="search"),
    path("settings/", views.settings, name="settings"),
    path("rules/", views.reference, name="reference"),
    path("rules/<slug:table>/", views.reference, name="reference"),
]
urlpatterns = [
    path("", views.home, name="home"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
