"""Shorthand for the templates that draw. Load it with `{% load ink %}`."""

from django import template
from django.template import Context

register = template.Library()


@register.simple_block_tag(takes_context=True)
def mirrored(context: Context, content: str) -> str:
    """Draw the content on the right, and its mirror image on the left."""
    assert context.template
    with context.push(content=content):
        return context.template.engine.get_template("pictures/mirrored.svg").render(context)


@register.inclusion_tag("pictures/tube.svg")
def tube(path: str, colour: str, width: int = 4) -> dict[str, object]:
    """Draw a thick line of colour with an ink outline, such as a leg or a stalk."""
    return {"path": path, "colour": colour, "width": width}
