"""What the tracker leaves to the table, by the moment at which it matters."""

from collections.abc import Iterable

from rules.machinations.combat.profile import Profile
from rules.machinations.content.traits import TRAITS
from rules.machinations.content.witch_marks import WITCH_MARKS

ON_ITS_TURN = (
    *("defensive-cloud", "mind-control", "host-powers"),
    *("herd-mentality", "pack-mentality", "power-up", "separate", "true-shapeshifting", "avatar"),
)
IN_THE_DARK = ("faz", "vibration-sense", "bioluminescent")
WHEN_ATTACKING = ("zero-g", "pestilence")
WHEN_ARMED = ("charge",)
WHEN_ATTACKED = ("heat-feeder", "warning-sign")
IF_BITTEN = ("poisonous", "inedible")
WHEN_HELD = ("limited-shapeshifting", "goo-body", "narrow")
WHEN_DEAD = ("code-body", "live-on", "parasite", "regeneration")


def about(its: Profile, keys: Iterable[str]) -> list[str]:
    held = (
        TRAITS.get(key) or WITCH_MARKS[key] for key in keys if its.traits[key] or key == its.mark
    )
    return [f"{entry.name}. {entry.summary}" for entry in held]
