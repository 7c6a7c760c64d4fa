from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

APPS = [
    "players",
    "crews",
    "ledger",
    "characters",
    "market",
    "sessions",
    "bridge",
]
PAGES_ONLY = ["games.machinations", "archive"]

api: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(), name="api-docs"),
    *(path("", include(f"campaign.{app}.api")) for app in APPS),
]
urlpatterns = [
    path("api/v1/", include(api)),
    *(path("", include(f"campaign.{app}.urls")) for app in APPS + PAGES_ONLY),
]
handler404 = "campaign.bridge.views.not_found"
