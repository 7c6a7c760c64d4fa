"""The faces of saved people and of generated animals."""

from campaign.encounters.models import Person
from campaign.pictures.faces import Face, Picture, face_of, pick
from campaign.pictures.parts import PEOPLE
from campaign.pictures.words import features_in, kind_in
from rules.encounters.animals_in_fights import as_creature
from rules.encounters.findings import Finding


def register() -> None:
    face_of.register(Person, person_face)
    face_of.register(Finding, animal_face)


def person_face(person: Person) -> Face:
    """Return a face that suits their role. Unless that says, the seed picks human or alien."""
    kind = kind_in(person.role) or ""
    if kind not in PEOPLE:
        kind = pick(["human", "human", "alien"], person.face_seed)
    return Face.of(kind, person.face_seed, *features_in(person.role))


def animal_face(found: Finding) -> Face | Picture:
    """Return the face of the animal that was found, which is the one that it has in a fight."""
    assert found.animal, "Only a finding with an animal has a face."
    return face_of(as_creature(found.animal, found.name))
