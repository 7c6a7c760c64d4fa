"""What the tracker leaves to the table, by the moment at which it matters."""

from collections.abc import Iterable

from rules.machinations.combat.profile import Profile
from rules.machinations.skills import SKILLS
from rules.machinations.traits import TRAITS

ON_ITS_TURN = (
    *("defensive-cloud", "engulf", "mind-control", "host-powers"),
    *("herd-mentality", "pack-mentality", "power-up", "separate", "true-shapeshifting"),
    *("supercharge", "avatar"),
)
IN_THE_DARK = (
    *("echo-location", "electrosense", "faz", "infrared-vision", "night-vision"),
    *("vibration-sense", "bioluminescent"),
)
WHEN_ATTACKING = ("zero-g", "experimental-tech")
WHEN_ATTACKED = ("poisonous", "engulf", "heat-feeder", "warning-sign")
WHEN_HELD = ("limited-shapeshifting", "goo-body", "narrow")
WHEN_DEAD = ("code-body", "live-on", "parasite", "regeneration")


def about(its: Profile, keys: Iterable[str]) -> list[str]:
    held = (TRAITS.get(key) or SKILLS[key] for key in keys if its.traits[key] or its.ranks[key])
    return [f"{entry.name}. {entry.summary}" for entry in held]
