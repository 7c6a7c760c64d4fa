"""The paths of routes and static files. A page has dozens, so each is worked out once."""

from functools import cache, lru_cache

from django.contrib.staticfiles.storage import StaticFilesStorage
from django.urls import reverse


def path_to(route: str, *args: object) -> str:
    """Return the path of a named route with these arguments, as `reverse` does."""
    return _reversed(route, *map(str, args))


@lru_cache(maxsize=4096)
def _reversed(route: str, *args: str) -> str:
    return reverse(route, args=args)


class StaticFiles(StaticFilesStorage):
    """Django's storage for static files, which remembers each file's path."""

    def __init__(self) -> None:
        super().__init__()
        self.url = cache(super().url)  # type: ignore[method-assign]
