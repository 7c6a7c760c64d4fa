"""The small pieces in `templates/core/tags.html`, of which a page draws dozens."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe


@lru_cache(maxsize=4096, typed=True)
def markup(partial: str, **values: Hashable) -> SafeString:
    """Return a piece's HTML. It depends on these values alone, so it is drawn once for them."""
    return mark_safe(render_to_string(f"core/tags.html#{partial}", values))
