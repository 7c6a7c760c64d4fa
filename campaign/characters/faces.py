"""A character's portrait: the uploaded picture if there is one, and otherwise the drawn face."""

from django.urls import reverse

from campaign.characters import hooks
from campaign.characters.models import Character
from campaign.pictures.faces import SEEDS, Face, Picture, face_of


def register() -> None:
    """Say how each of this app's things gets its face."""
    face_of.register(Character, portrait_of)


def portrait_of(character: Character) -> Face | Picture:
    if character.portrait_version:
        url = reverse("portrait", args=[character.campaign_id, character.pk])
        return Picture(f"{url}?v={character.portrait_version}")
    return faces_from(character, character.face_seed, 1)[0]


def faces_from(character: Character, seed: int, count: int) -> list[Face]:
    """Return the faces that its game draws from its build, with this seed and those after it."""
    draw = hooks.FACES[character.campaign.game]
    return [draw(character.build, (seed + step) % SEEDS) for step in range(count)]
