"""The paths of routes and static files. A page has dozens, so each is worked out once."""

from functools import cache, lru_cache
from zlib import crc32

from django.contrib.staticfiles.storage import StaticFilesStorage
from django.urls import reverse

from campaign.core.joined_files import contents_of


def path_to(route: str, *args: object) -> str:
    """Return the path of a named route with these arguments, as `reverse` does."""
    return _reversed(route, *map(str, args))


@lru_cache(maxsize=4096)
def _reversed(route: str, *args: str) -> str:
    return reverse(route, args=args)


class StaticFiles(StaticFilesStorage):
    """Django's storage for static files, whose addresses change when their contents do.

    So a browser keeps a file for good, and a page that it has seen before waits for none.
    """

    def __init__(self) -> None:
        super().__init__()
        self.url = cache(self._url)  # type: ignore[method-assign]

    def _url(self, name: str) -> str:
        path = super().url(name)
        # An emblem is never redrawn under the same name, and a page has dozens.
        contents = None if name.startswith("emblems/") else contents_of(name)
        return f"{path}?{crc32(contents):x}" if contents else path
