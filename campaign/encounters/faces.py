"""The faces of generated animals."""

from campaign.pictures.faces import Face, Picture, face_of
from rules.encounters.animals_in_fights import as_creature
from rules.encounters.findings import Finding


def register() -> None:
    """Say how each of this app's things gets its face."""
    face_of.register(Finding, animal_face)


def animal_face(found: Finding) -> Face | Picture:
    """Return the face of the animal that was found, which is the one that it has in a fight."""
    assert found.animal, "Only a finding with an animal has a face."
    return face_of(as_creature(found.animal, found.name))
