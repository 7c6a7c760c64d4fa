"""What the defeated are worth (M45, M46)."""

from collections import Counter

from rules.fights.scene import Offer
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.sessions.awards import read_deed
from rules.wording import with_note


def offers(scene: BaseFight) -> list[Offer]:
    """Return an XP award for each kind of beaten enemy.

    Those who fled, and those who were never seen, are offered but not suggested.
    """
    beaten: Counter[tuple[str, int, str, str]] = Counter()
    for each in scene.foes:
        if "called" in each.stats and scene.is_beaten(each):
            grade = each.stats.get("block", {}).get("grade", "goon")
            note = "hidden" if each.hidden else ""
            if scene.fate(each) == "fled":
                note = "fled"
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
        offers.append(Offer(with_note(read_deed(award).label, note), award, not note))
    return offers
