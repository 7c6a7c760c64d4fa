"""Which of the book's people suit a crew that has earned so much. The choice is a house rule."""

from rules.game import Opponents

LADDER = {
    0: ("hacker", "civilian"),
    100: ("security-officer", "survivor"),
    250: ("mercenary", "hacker"),
    500: ("specialist", "security-officer"),
    1_000: ("combat", "mercenary"),
}
"""A leader and a follower, by the least XP that each of the crew has earned."""


def for_xp(xp: int) -> Opponents:
    keys = LADDER[max(step for step in LADDER if step <= xp)]
    return Opponents(*({"enemy": key} for key in keys))
