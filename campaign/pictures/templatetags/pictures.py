"""Showing a face. Every page has these."""

from django import template

from campaign.pictures.faces import face_of

register = template.Library()


@register.inclusion_tag("components/face.html")
def face(thing: object, style: str = "", lazy: bool = False) -> dict[str, object]:
    """Show the portrait of anything that `face_of` knows. The style is a class for the image.

    In a long list, make it `lazy`, so that it loads only as it is scrolled to.
    """
    return {"source": face_of(thing).url, "style": style, "lazy": lazy}


@register.filter
def has_face(thing: object) -> bool:
    """Say whether some app has given faces to this thing's type."""
    return face_of.dispatch(type(thing)) is not face_of.dispatch(object)
