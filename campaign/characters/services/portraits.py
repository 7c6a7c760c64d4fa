"""Saving a character's portrait."""

import subprocess
import sys
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from threading import Lock
from typing import IO
from zlib import crc32

from campaign.characters.models import Character, Portrait
from campaign.core.limits import MB, MOST_PICTURE_MEGABYTES
from campaign.crews.lock import locked
from campaign.crews.models import Member
from rules.errors import Conflict, Fault, Invalid

MOST_BYTES = MOST_PICTURE_MEGABYTES * MB

PORTRAIT_SIZE = (512, 512)

SHRINK = [sys.executable, "-P", str(Path(__file__).with_name("shrink_portrait.py"))]

SHRINK_SECONDS = 20

ONE_AT_A_TIME = Lock()

UNREADABLE = (
    "That is not a whole JPEG, HEIC, PNG, WebP or GIF, or it is too large to open. "
    "Send a smaller copy, or a screenshot of it."
)


def set_portrait(*, character: Character, picture: IO[bytes] | None, by: Member) -> None:
    """Replace the portrait with the picture, or with nothing."""
    character.require_control(by)
    webp = shrunk(picture) if picture else None
    with locked(by.campaign, character):
        Portrait.objects.filter(character=character).delete()
        character.portrait_version = 0
        if webp:
            Portrait.objects.create(character=character, webp=webp)
            character.portrait_version = crc32(webp) >> 1 or 1
        character.save()


def set_face(*, character: Character, seed: int, by: Member) -> None:
    """Give the character another drawn face. An uploaded picture stays, and is still shown."""
    character.require_control(by)
    with locked(by.campaign, character):
        character.face_seed = seed
        character.save(update_fields=["face_seed"])


def shrunk(picture: IO[bytes], side: int = PORTRAIT_SIZE[0], shape: str = "square") -> bytes:
    """Return the picture as a WebP, "square" or "whole", made in a process of its own."""
    command = [*SHRINK, str(side), shape]
    if not ONE_AT_A_TIME.acquire(timeout=SHRINK_SECONDS):
        raise Conflict("The site is busy with other pictures. Try again in a moment.")
    try:
        with TemporaryFile() as file:
            copyfileobj(picture, file)
            file.seek(0)
            return subprocess.check_output(
                command, stdin=file, stderr=subprocess.DEVNULL, timeout=SHRINK_SECONDS
            )
    except subprocess.CalledProcessError as error:
        raise Invalid(Fault("picture", error.output.decode() or UNREADABLE)) from None
    except subprocess.TimeoutExpired:
        raise Invalid(Fault("picture", UNREADABLE)) from None
    finally:
        ONE_AT_A_TIME.release()
