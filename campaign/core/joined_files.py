"""Sends the styles and scripts that every page has as three files, since each file slows a phone.

They are joined as they are asked for, so there is nothing to build.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse

STYLES = "theme controls pages table map components markdown people consequences offline"
JOINED = {
    "css/every-page.css": [f"css/{name}.css" for name in STYLES.split()],
    "every-page.js": ["app.js", "place.js"],
    "offline/every-page.js": ["offline/device.js", "offline/page.js", "offline/waiting.js"],
}
"""Each joined file's parts, in order. It is named as if in their folder, so `url(…)` works."""


def contents_of(name: str) -> bytes:
    """Return a static file's contents, whether or not it is joined. A missing file is empty."""
    files = (finders.find(part) for part in JOINED.get(name, [name]))
    return b"".join(Path(file).read_bytes() for file in files if file)


def serve_joined_files(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that answers for the joined files, as WhiteNoise does for the others."""
    names = {settings.STATIC_URL + name: name for name in JOINED}
    read = contents_of if settings.DEBUG else cache(contents_of)
    lifetime = "no-cache" if settings.DEBUG else "max-age=315360000, public, immutable"

    def middleware(request: HttpRequest) -> HttpResponse:
        name = names.get(request.path_info)
        if not name or request.method not in ("GET", "HEAD"):
            return get_response(request)
        kind = f"text/{'css' if name.endswith('.css') else 'javascript'}; charset=utf-8"
        return HttpResponse(read(name), kind, headers={"Cache-Control": lifetime})

    return middleware
