"""The face of a person, and the crest of a faction."""

from django.templatetags.static import static

from campaign.core.emblems import CRESTS
from campaign.pictures.faces import Face, Picture, pick
from campaign.pictures.parts import PEOPLE
from campaign.pictures.words import features_in, kind_in
from campaign.story.models import Contact


def contact_face(contact: Contact) -> Face | Picture:
    """Return their uploaded portrait, or else the one that is drawn."""
    url = contact.note.portrait_url
    return Picture(url) if url else drawn_face(contact)


def drawn_face(contact: Contact) -> Face | Picture:
    """Return a crest, or a face that suits their role. Unless that says, the seed picks a kind."""
    if contact.is_faction:
        return Picture(static(f"emblems/{pick(CRESTS, contact.face_seed)}.svg"))
    kind = kind_in(contact.role) or ""
    if kind not in PEOPLE:
        kind = pick(["human", "human", "alien"], contact.face_seed)
    return Face.of(kind, contact.face_seed, *features_in(contact.role))
