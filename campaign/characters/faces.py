"""A character's portrait: the uploaded picture if there is one, and otherwise the drawn face."""

from django.urls import reverse

from campaign.characters import hooks
from campaign.characters.models import Character
from campaign.pictures.faces import Face, Picture, face_of


def register() -> None:
    face_of.register(Character, portrait_of)


def portrait_of(character: Character) -> Face | Picture:
    if character.portrait_version:
        url = reverse("portrait", args=[character.campaign_id, character.pk])
        return Picture(f"{url}?v={character.portrait_version}")
    return drawn_face(character)


def drawn_face(character: Character) -> Face:
    """Return the face that its game draws from its build and its seed."""
    return hooks.FACES[character.campaign.game](character.build, character.face_seed)
