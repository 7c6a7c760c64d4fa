"""What the defeated are worth (M45, M46)."""

from collections import Counter

from rules.fights.scene import Offer
from rules.machinations.combat.arena import Arena
from rules.machinations.sessions.awards import read_deed


def offers(scene: Arena) -> list[Offer]:
    """Those who fled, and those who were never seen, are offered but not suggested."""
    beaten: Counter[tuple[str, int, str, str]] = Counter()
    for each in scene.foes:
        if "called" in each.stats and scene.is_beaten(each):
            grade = each.stats.get("block", {}).get("grade", "goon")
            note = "fled" if scene.fate(each) == "fled" else "hidden" if each.hidden else ""
            beaten[each.stats["called"], scene.profile(each).level, grade, note] += 1
    offers = []
    for (name, hit_dice, grade, note), count in beaten.items():
        award = {
            "kind": "kill",
            "name": name,
            "hit_dice": hit_dice,
            "count": count,
            "grade": grade,
        }
        offers.append(Offer(read_deed(award).label + f" ({note})" * bool(note), award, not note))
    return offers
