"""Names short enough for a star map."""

from rules.dice import Roller, choose

STARTS = (
    "Ald Bal Bor Cal Cyr Drav Eld Fom Gal Hesp Ix Jan Kel Kor Lum Mer Myr Nov Ob Orm "
    "Pell Quar Rhod Sol Tal Thal Umb Ur Vel Vor Wend Xan Yl Zar Zeph Zor"
)
ENDS = "ador ane antis ara ax ea eron essa eth ia ida ion ique is ix ola oon ora ulon yx"
TAGS = "Prime Major Minor II IV IX"


def roll_name(roll: Roller) -> str:
    """Roll a name for a world."""
    name = choose(STARTS.split(), roll) + choose(ENDS.split(), roll)
    return f"{name} {choose(TAGS.split(), roll)}" if roll(4) == 4 else name
