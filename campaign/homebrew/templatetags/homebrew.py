"""The tag that draws a picture for each kind of homebrew."""

from django import template
from django.utils.safestring import SafeString

from campaign.core.emblems import DEFAULTS, HOMEBREW_KINDS
from campaign.core.templatetags.components import emblem

register = template.Library()


@register.simple_tag
def emblem_of_kind(kind: str) -> SafeString:
    sort = kind if kind in DEFAULTS else "trait"
    name, colour = HOMEBREW_KINDS.get(kind, (DEFAULTS[sort], sort))
    return emblem(name, f"of-{colour}")
