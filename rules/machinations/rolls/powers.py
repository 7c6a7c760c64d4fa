"""A psi power in one caster's hands: its figures, and what its dice come to outside a fight."""

from collections.abc import Iterator, Mapping

from rules.dice import Roller
from rules.fights.moves import Ask, Number, asks_among, total_with_parts
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.power_dice import POWER_DICE, PowerDice
from rules.machinations.content.powers import Power
from rules.machinations.content.stats import Save
from rules.wording import counted

OTHER_POWER_DICE: Mapping[str, tuple[str, str]] = {
    "hold-fast": ("2d6", "It holds for {} turns."),
    "luck": ("1d6+{level}", "It gives {} points to spend on rolls."),
    "moment-of-zen": ("1d4", "It adds {} to their level."),
    "psi-growth": ("1d6", "Plant life heals {}."),
    "telekinetic-wall": ("{level}d12", "The wall has {} hit points."),
    "earthshaker": ("7d6", "Buildings, and whoever is inside, take {}."),
    "stormcaller": ("4d12", "It lasts {} hours."),
    "tulpa": ("2d4", "It takes {} months."),
    "timestop": ("1d6", "Turns before time restarts: {}."),
}
"""The dice of powers that are not in `POWER_DICE`, and what to say of the total."""
OWN_SAVES = {"transcendental-meditation": Save.WILL, "tulpa": Save.LOGIC}


def figures(sheet: Sheet, power: Power) -> list[str]:
    """Return the power's numbers for this caster's level and skills, as short phrases."""
    found = [power.figures(sheet.level)] if power.figures else []
    if power.save and (rank := sheet.rank("penetrating-insight")):
        found.append(f"-{rank} to the save")
    if power.damage and (rank := sheet.rank("ravaging-intellect")):
        found.append(f"+{rank} damage")
    if power.reach and (rank := sheet.rank("distant-mind")):
        found.append(f"{power.reach(sheet.level) + 2 * rank} m with Distant Mind")
    return found


def asks(sheet: Sheet, power: Power) -> list[Ask]:
    """Return the questions that the caster must answer first. `psi` replaces the usual cost."""
    highest = max(each.level for each in sheet.content.powers)
    most, why = {
        "antipsi": (highest, "The level of the power to cancel."),
        "teleport": (power.level + sheet.level, "1 more for each passenger."),
    }.get(power.key, (0, ""))
    return asks_among(
        most and Number("psi", "Psi Points", power.level, most, initial=power.level, help=why),
        power.key == "moderate-heal" and Number("patient", "Their level", 0, 100, initial=1),
    )


def roll_results(sheet: Sheet, power: Power, roll: Roller, patient: int = 0) -> Iterator[str]:
    """Roll the power's damage, healing or duration, and yield each result as a sentence."""
    ravaging = sheet.rank("ravaging-intellect") if power.damage else 0
    power_dice = POWER_DICE.get(power.key)
    if power_dice and power_dice.dice:
        amount = power_dice.amount(sheet.level, ravaging, roll).plus(("Their level", patient))
        yield f"It {'heals' if power_dice.heals else 'deals'} {total_with_parts(amount)}."
    elif power_dice:
        yield f"It lasts {counted(power_dice.duration(sheet.level, roll), 'turn')}."
    elif power.key in OTHER_POWER_DICE:
        dice, said = OTHER_POWER_DICE[power.key]
        yield said.format(total_with_parts(PowerDice(dice).amount(sheet.level, ravaging, roll)))
    elif power.figures:
        yield f"{power.figures(sheet.level)}."
    if save := OWN_SAVES.get(power.key):
        verdict = "passes" if sheet.roll_save(save, roll) else "fails"
        yield f"The caster’s {save.label} save {verdict}."
