"""The face of a person, and the crest of a faction."""

from django.templatetags.static import static

from campaign.core.emblems import CRESTS
from campaign.pictures.faces import Face, Picture, pick
from campaign.pictures.parts import PEOPLE
from campaign.pictures.words import features_in, kind_in
from campaign.story.models import Contact
from rules.encounters.people import Person


def contact_face(contact: Contact) -> Face | Picture:
    """Return their uploaded portrait, or else the one that is drawn."""
    url = contact.note.portrait_url
    return Picture(url) if url else drawn_face(contact)


def drawn_face(contact: Contact) -> Face | Picture:
    """Return a faction's crest, or a person's face."""
    if contact.is_faction:
        return Picture(static(f"emblems/{pick(CRESTS, contact.face_seed)}.svg"))
    return person_face(contact)


def person_face(person: Contact | Person) -> Face:
    """Return a face that suits their role. Unless that says, the seed picks a kind."""
    kind = kind_in(person.role) or ""
    if kind not in PEOPLE:
        kind = pick(["human", "human", "alien"], person.face_seed)
    return Face.of(kind, person.face_seed, *features_in(person.role))
