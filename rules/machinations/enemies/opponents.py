"""Which of the book's goons suit a crew of each level. The choice is a house rule."""

from rules.game import Opponents

LEADERS = {
    1: ("security-guard", ""),
    2: ("planetary-guard", ""),
    3: ("urlanth-space-marine", ""),
    4: ("kikuratt-assassin", "goon"),
    5: ("northstar-stormtrooper", ""),
    6: ("sergeant-benson", ""),
    8: ("captain-klepp", "hard-bastard"),
    10: ("eight-armed-kid", ""),
}
FOLLOWERS = {
    1: ("clone-mercenary", ""),
    3: ("security-guard", ""),
    5: ("planetary-guard", ""),
    7: ("urlanth-space-marine", ""),
    10: ("northstar-marine", ""),
}
"""In both, a stat block and its grade, by the lowest level that meets it."""


def for_level(level: int) -> Opponents:
    """Return a leader of about one Hit Die more than the level, and weaker followers."""
    chosen = (
        ladder[max(step for step in ladder if step <= level)] for ladder in (LEADERS, FOLLOWERS)
    )
    return Opponents(*({"block": block, "grade": grade} for block, grade in chosen))
