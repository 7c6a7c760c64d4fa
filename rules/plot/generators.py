"""People, patrons and rumours. The same seed and setting always give the same one."""

from random import Random

from rules.encounters.people import FACES, Hearsay, Patron, Person
from rules.encounters.people_tables import UNDERCOVER
from rules.plot.grammar import Blanks, Setting, parts_of

FEE_TENTHS = range(6, 16)
"""A fee, in tenths of the usual one."""
TRUE_RUMOURS = 0.75
"""As on the D66 table of rumours."""


def roll_person(setting: Setting, seed: int, role: str = "") -> Person:
    """Roll someone new, in the given role if there is one."""
    return Person(
        name=f"{setting.deal('given-names', seed)} {setting.deal('family-names', seed)}",
        role=role or setting.deal("roles", seed),
        manner=setting.deal("manners", seed),
        face_seed=Random(f"face {seed}").randrange(FACES),
    )


def roll_patron(setting: Setting, seed: int, role: str = "") -> Patron:
    """Roll someone new with a job to offer, and the twist that belongs to that job.

    A role that nobody would admit to is added to the twist, and they claim another.
    """
    dice = Random(f"patron {seed}")
    blanks = Blanks(setting, dice)
    title, job, twist = map(blanks.fill, parts_of(setting.deal("jobs", seed)))
    if role in UNDERCOVER:
        twist = f"{twist} The patron is really a {role.lower()}."
        role = ""
    return Patron(
        **dict(roll_person(setting, seed, role)),
        title=title,
        job=job,
        place=blanks["world"],
        fee=setting.usual_fee * dice.choice(FEE_TENTHS) // 10,
        twist=twist,
    )


def roll_rumour(setting: Setting, seed: int) -> Hearsay:
    """Roll a rumour, and whether it is true. Nothing in its wording gives that away."""
    dice = Random(f"rumour {seed}")
    text = Blanks(setting, dice).fill(setting.deal("rumours", seed))
    return Hearsay(text=text, is_true=dice.random() < TRUE_RUMOURS)
