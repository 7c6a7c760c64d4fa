"""A character's biography, private notes and portrait."""

from io import BytesIO
from typing import IO
from zlib import crc32

from campaign.characters.models import Character, Portrait
from campaign.crews.lock import locked
from campaign.crews.models import Member
from rules.errors import Conflict, Fault, Invalid

MOST_BYTES = 8 * 1024 * 1024
MOST_PIXELS = 50_000_000
PORTRAIT_SIZE = (512, 512)


class StaleStory(Conflict):
    pass


def write(*, character: Character, biography: str, notes: str, version: int, by: Member) -> None:
    with locked(by.campaign, character):
        character.require_control(by)
        if version != character.story_version:
            raise StaleStory(
                "These were saved from somewhere else after you opened this page. Your text is "
                "still here and the saved text is shown below. Save again to replace it."
            )
        character.biography, character.notes = biography, notes
        character.story_version += 1
        character.save()


def set_portrait(*, character: Character, picture: IO[bytes] | None, by: Member) -> None:
    """Replace the portrait with the picture, or with nothing."""
    character.require_control(by)
    webp = picture and _reencoded(picture)
    with locked(by.campaign, character):
        Portrait.objects.filter(character=character).delete()
        character.portrait_version = 0
        if webp:
            Portrait.objects.create(character=character, webp=webp)
            character.portrait_version = crc32(webp) >> 1 or 1
        character.save()


def _reencoded(picture: IO[bytes]) -> bytes:
    """Only the pixels survive: no location data, and nothing hidden in the file."""
    from PIL import Image, ImageOps  # Here, to keep an idle server small.

    try:
        with Image.open(picture, formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.draft("RGB", PORTRAIT_SIZE)
            square = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), PORTRAIT_SIZE)
    except Image.DecompressionBombError:
        raise Invalid(Fault("picture", "A portrait can have at most 50 megapixels.")) from None
    except (OSError, SyntaxError, ValueError):
        raise Invalid(Fault("picture", "That is not a whole JPEG, PNG, WebP or GIF.")) from None
    Image.frombytes("RGBA", square.size, square.tobytes()).save(webp := BytesIO(), "WEBP")
    return webp.getvalue()
