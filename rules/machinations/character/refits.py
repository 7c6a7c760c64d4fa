"""What rebuilding an item changes, and what becomes of its wear."""

from collections import Counter
from collections.abc import Mapping

from rules.machinations.character.sheet import EMPTY
from rules.machinations.equipment.craft_criticals import WEAPON_DESTROYED
from rules.machinations.equipment.experimental_tech import TUNED
from rules.machinations.equipment.finished_items import name_of
from rules.machinations.equipment.goods import Goods
from rules.parsing import Json
from rules.wording import listed, with_count


def wear_after_refit(wear: Mapping[str, int], old: Json, new: Json) -> dict[str, int]:
    """Return the wear with each fitted weapon's own moved to where that weapon now is.

    A weapon that is taken off takes its wear with it. Of two alike, a destroyed one goes first.
    """
    before = old.get("weapons", [])
    after = new.get("weapons", [])
    if before == after:
        return dict(wear)
    unplaced = sorted(range(len(before)), key=lambda at: _keys_of(at)[0] in wear)
    of_weapons = {key for at in unplaced for key in _keys_of(at)}
    found = {key: count for key, count in wear.items() if key not in of_weapons}
    for now_at, weapon in enumerate(after):
        was_at = next((at for at in unplaced if before[at] == weapon), None)
        if was_at is not None:
            unplaced.remove(was_at)
            moved = zip(_keys_of(was_at), _keys_of(now_at), strict=True)
            found |= {new_key: wear[old_key] for old_key, new_key in moved if old_key in wear}
    return found


def _keys_of(at: int) -> list[str]:
    """Return the keys in `wear` of the fitted weapon at this index, its destruction first."""
    mount = at + 1
    tuned = [f"{TUNED}accuracy:{mount}", f"{TUNED}damage:{mount}"]
    return [f"{WEAPON_DESTROYED}:{at}", f"{EMPTY}{mount}", *tuned]


def changes_in_refit(old: Goods, new: Goods) -> str:
    """Return which options and weapons were fitted and which taken out, in a sentence each."""
    before = _fittings(old)
    after = _fittings(new)
    return " ".join(
        f"{verb}: {listed(with_count(name, count) for name, count in fittings.items())}."
        for verb, fittings in (("Fitted", after - before), ("Taken out", before - after))
        if fittings
    )


def _fittings(goods: Goods) -> Counter[str]:
    """Count a design's options and weapons, by name."""
    options = Counter({option.name: picks for option, picks in goods.picked})
    return options + Counter(map(name_of, goods.weapons))
