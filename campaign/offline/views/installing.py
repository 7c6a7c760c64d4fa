"""What makes the site an app: its manifest, its service worker, and where it opens."""

import json
from functools import cache
from hashlib import sha256

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.crews.models import Member
from campaign.players.request import Request

ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))
WORKER_SCRIPTS = (
    "offline/device.js",
    *(f"offline/worker/{job}.js" for job in ("account", "copies", "sending", "main")),
    "push-worker.js",
)


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    described = {
        "id": "/",
        "name": "Shore Leave",
        "short_name": "Shore Leave",
        "description": "Your crew, your sheet and your loot, between sessions.",
        "start_url": reverse("start"),
        "scope": "/",
        "display": "standalone",
        "theme_color": "#1c1636",
        "background_color": "#0f0a1e",
        "icons": [
            {
                "src": static(f"icons/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@login_not_required
@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker. It names the build, so a browser replaces it when the site changes."""
    site = {
        "build": build(),
        "icon": static("icons/192.png"),
        "badge": static("icons/badge.png"),
        "static": settings.STATIC_URL,
        "start": reverse("start"),
        "noCopy": reverse("no-copy"),
        "state": reverse("device-state"),
        "clearCache": reverse("clear-cache"),
        "signOut": reverse("account_logout"),
    }
    scripts = [static(each) for each in WORKER_SCRIPTS]
    source = f"const SITE = {json.dumps(site)};\nimportScripts(...{json.dumps(scripts)});\n"
    return HttpResponse(source, content_type="text/javascript")


@require_safe
def start(request: Request) -> HttpResponse:
    """Open the campaign that the device used `last`, or the visitor's only one, or their list."""
    seats = Member.objects.present().filter(user=request.user)
    ids = [str(each) for each in seats.values_list("campaign", flat=True)]
    if request.GET.get("last") in ids:
        return redirect("campaign", request.GET["last"])
    return redirect("campaign", ids[0]) if len(ids) == 1 else redirect("home")


@cache
def build() -> str:
    """Return a digest of every static file and template."""
    digest = sha256()
    for folder in ("static", "templates"):
        for file in sorted((settings.ASSETS_DIR / folder).rglob("*")):
            if file.is_file():
                digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:16]
