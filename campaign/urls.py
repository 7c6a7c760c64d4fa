from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

APPS = [
    "players",
    "crews",
    "ledger",
    "characters",
    "market",
    "sessions",
    "combat",
    "starships",
    "fleet",
    "galaxy",
    "encounters",
    "journal",
    "maps",
    "story",
    "screen",
    "plot",
    "homebrew",
    "games.machinations",
    "games.nameless",
    "games.mother",
    "dashboard",
    "archive",
]
PAGES_ONLY = ["pictures", "hosting", "notifications", "offline"]
API_ONLY = ["live"]

# Swagger UI's logo carries a style element, and its stylesheet has pictures inside it.
for_swagger = csp_update({"style-src": [UNSAFE_INLINE], "img-src": ["data:"]})
docs = for_swagger(SpectacularSwaggerSplitView.as_view())

api: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", docs, name="api-docs"),
    *(path("", include(f"campaign.{app}.api")) for app in APPS + API_ONLY),
]
urlpatterns = [
    path("api/v1/", include(api)),
    *(path("", include(f"campaign.{app}.urls")) for app in APPS + PAGES_ONLY),
]
handler404 = "campaign.dashboard.views.home.not_found"
handler500 = "campaign.hosting.views.server_error"
