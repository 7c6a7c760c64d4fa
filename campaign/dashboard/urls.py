from django.urls import include, path

from campaign.dashboard.views import briefing, home, search

in_campaign = [
    path("", home.campaign, name="campaign"),
    path("crew/", home.crew, name="crew"),
    path("briefing/", briefing.briefing, name="briefing"),
    path("search/", search.search, name="search"),
    path("settings/", home.settings, name="settings"),
    path("rules/", home.reference, name="reference"),
    path("rules/<slug:table>/", home.reference, name="reference"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
