"""Ready-made characters on the standard budgets, to play as they are or to start from."""

from typing import NamedTuple

from rules.nameless.endowments import OBJECT
from rules.nameless.ratings import PERSON
from rules.parsing import Json


class Sample(NamedTuple):
    name: str
    pitch: str
    build: Json

    @property
    def keys(self) -> set[str]:
        """The key of everything that it picks."""
        picks = self.build["picks"]
        needs_an_object = any("object" in each for each in picks)
        return {each["key"] for each in picks} | ({OBJECT} if needs_an_object else set())


def _sample(name: str, pitch: str, qualities: tuple[int, ...], *picks: Json) -> Sample:
    """Return a ready-made character. The Qualities are in the order of `PERSON`."""
    return Sample(
        name, pitch, {"qualities": dict(zip(PERSON, qualities, strict=True)), "picks": [*picks]}
    )


SAMPLES = (
    _sample(
        "Madame Fortescue",
        "A sorceress who dozes off mid-spell.",
        (1, 2, 2, 5, 2, 5),
        {"key": "narcolepsy"},
        {"key": "malignant-gift", "subject": "magic"},
        {"key": "magic", "points": 3},
        {"key": "mystical-studies", "object": "a damp grimoire"},
        {"key": "forgetful"},
    ),
    _sample(
        "Gravel",
        "A boulder with a heart, and a goose.",
        (7, 3, 2, 1, 1, 3),
        {"key": "cant-swim", "tier": "sinks"},
        {"key": "armor", "points": 2},
        {"key": "natural-weapon", "subject": "Fists", "tier": "body"},
        {
            "key": "companion",
            "subject": "Duchess",
            "tier": "animal",
            "qualities": {"perception": 2, "contempt": 4},
        },
        {"key": "flight", "on": "Duchess", "tier": "winged"},
        {"key": "brawl", "points": 2},
    ),
    _sample(
        "Dash Kowalski",
        "A getaway driver who owes everybody.",
        (2, 4, 3, 3, 3, 2),
        {"key": "stalked", "subject": "The bank", "tier": "wanted"},
        {"key": "vehicle", "subject": "The Overdraft", "tier": "air"},
        {"key": "driver-training"},
        {"key": "no-safety-restraints", "on": "The Overdraft"},
        {"key": "jet-engine", "on": "The Overdraft"},
        {"key": "closed-system", "on": "The Overdraft"},
        {"key": "lucky"},
    ),
    _sample(
        "Professor Null",
        "A genius, except on the nights when she is a wolf.",
        (1, 2, 3, 8, 1, 2),
        {"key": "odd"},
        {"key": "science", "points": 3, "object": "a pocket laboratory"},
        {
            "key": "shape-change",
            "subject": "The wolf",
            "qualities": {"power": 5, "nimbleness": 3, "perception": 2},
        },
        {"key": "no-hands", "on": "The wolf", "tier": "four-legged"},
        {"key": "natural-weapon", "on": "The wolf", "subject": "Teeth", "tier": "body"},
        {"key": "speedy", "on": "The wolf"},
    ),
)
