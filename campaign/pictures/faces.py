"""What someone looks like, as a small value that fits in an address."""

import re
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial, singledispatch
from hashlib import sha256
from typing import NamedTuple, Self

from django.core.validators import MaxValueValidator
from django.db import models

from campaign.core.paths import path_to
from campaign.pictures.parts import FEATURES, KINDS

SEEDS = 1_000_000_000
"""A seed is below this."""

CODE = re.compile(r"([a-z]+)\.([0-9]{1,9})\.([0-9]{1,3})((?:\.[a-z-]+)*)")


@dataclass(frozen=True)
class Face:
    """A drawn portrait. The seed decides whatever the features leave open."""

    kind: str
    """One of `KINDS`, such as "human" or "hound"."""
    seed: int
    features: tuple[str, ...] = ()
    """From `FEATURES`, in order, and at most one for each slot."""
    copy: int = 0
    """Which of several alike this is. Each gets a background of another colour."""

    @classmethod
    def of(cls, kind: str, seed: int, *features: str) -> Self:
        """Make a face from strings of features. Of two for one slot, the first is kept."""
        words = " ".join(features).split()
        by_slot = {each.partition("-")[0]: each for each in reversed(words)}
        return cls(kind, seed, tuple(sorted(by_slot.values())))

    @classmethod
    def from_code(cls, code: str) -> Self | None:
        """Return the face that has exactly this code, if there is one."""
        if not (found := CODE.fullmatch(code)):
            return None
        kind, seed, copy, features = found.groups()
        face = replace(cls.of(kind, int(seed), *features.split(".")), copy=int(copy))
        is_known = kind in KINDS and FEATURES.issuperset(face.features)
        return face if is_known and face.code == code else None

    @property
    def code(self) -> str:
        """All of it as one string, such as `alien.7.0.eyes-stalks`."""
        return ".".join([self.kind, str(self.seed), str(self.copy), *self.features])

    @property
    def url(self) -> str:
        return path_to("face", self.code)


class Picture(NamedTuple):
    """A portrait that is known only by its address, such as an uploaded one."""

    url: str


@singledispatch
def face_of(thing: object) -> Face | Picture:
    """Return the portrait of anything that has one.

    An app gives faces to a type of its own with `face_of.register`, from `AppConfig.ready()`.
    """
    if isinstance(thing, Face | Picture):
        return thing
    raise TypeError(f"A {type(thing).__name__} has no face.")


def seed_from(*words: object) -> int:
    """Return a seed that is always the same for these words."""
    digest = sha256("/".join(map(str, words)).encode()).digest()
    return int.from_bytes(digest[:8]) % SEEDS


def pick(options: Sequence[str], *words: object) -> str:
    """Return one of the options, and always the same one for these words."""
    return options[seed_from(*words) % len(options)]


def features_for(keys: Iterable[str], table: dict[str, str]) -> list[str]:
    """Return what the table lists for these keys, in the table's order."""
    had = set(keys)
    return [features for key, features in table.items() if key in had]


def seed_field() -> "models.PositiveIntegerField[int, int]":
    """Return a model's field for the seed of its face, which starts as a random one."""
    return models.PositiveIntegerField(
        default=partial(secrets.randbelow, SEEDS),
        validators=[MaxValueValidator(SEEDS - 1)],
        help_text="Decides whatever else leaves open about the drawn face.",
    )


SEED_FROM_NAME = {"face_seed": lambda row: seed_from(row["name"]) % SEEDS}
"""For an export from before there were faces, which then gets the same ones at every import."""
