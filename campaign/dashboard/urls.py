from django.urls import include, path

from campaign.dashboard.views import briefing, home, reference, search, settings

in_campaign = [
    path("", home.campaign, name="campaign"),
    path("crew/", home.crew, name="crew"),
    path("briefing/", briefing.briefing, name="briefing"),
    path("search/", search.search, name="search"),
    path("settings/", settings.settings, name="settings"),
    path("settings/downtime/on/", settings.switch_downtime_on, name="switch-downtime-on"),
    path("settings/downtime/decline/", settings.decline_downtime, name="decline-downtime"),
    path("rules/", reference.reference, name="reference"),
    path("rules/<slug:table>/", reference.reference, name="reference"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
