"""Showing a face. Every page has these."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.pictures.faces import face_of

register = template.Library()


@register.simple_tag
def face(thing: object, style: str = "") -> SafeString:
    """Show the portrait of anything that `face_of` knows. The style is a class for the image.

    It loads only as it is scrolled to, since a drawn face takes a phone long to read.
    """
    return format_html(
        '<img class="{}" src="{}" alt="" loading="lazy">',
        f"avatar {style}" if style else "avatar",
        face_of(thing).url,
    )


@register.filter
def has_face(thing: object) -> bool:
    """Say whether some app has given faces to this thing's type."""
    return face_of.dispatch(type(thing)) is not face_of.dispatch(object)
