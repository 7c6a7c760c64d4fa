"""The tag that shows a face. Every page has it."""

from django import template

from campaign.pictures.faces import face_of

register = template.Library()


@register.inclusion_tag("components/face.html")
def face(thing: object, style: str = "") -> dict[str, object]:
    """Show the portrait of anything that `face_of` knows. The style is a class, such as "large"."""
    return {"source": face_of(thing).url, "style": style}
