"""Whether a ship can cross between the stars, and what the house rule charges for that."""

from rules.explained import Explained
from rules.machinations.equipment.craft import CraftSheet
from rules.wording import counted

STOPPING_CRITICALS = {
    "hyperdrive-damaged": "has a damaged hyperdrive",
    "engine-destroyed": "has a destroyed engine",
    "power-out": "has no power",
    "tumbling": "is tumbling",
}


def drive_fault(craft: CraftSheet, hit_points: int) -> str:
    """Return why a ship cannot reach another star, such as "has no Warp Drive", or "" if it can."""
    if not craft.goods.picks("warp-drive"):
        return "has no Warp Drive"
    if hit_points <= 0:
        return "is disabled"
    for critical, fault in STOPPING_CRITICALS.items():
        if craft.wear[critical] > 0:
            return fault
    return "is stationary" if craft.speed_step.value <= 0 else ""


def running_cost(*, scale: int, light_years: int, fuel: int, upkeep: int) -> Explained:
    """Return a voyage's cost: `fuel` is per light year per Scale, and `upkeep` per Scale."""
    distance = counted(light_years, "light year")
    return Explained.of((f"Fuel for {distance} at Scale {scale}", fuel * light_years * scale)).plus(
        (f"Upkeep at Scale {scale}", upkeep * scale)
    )
