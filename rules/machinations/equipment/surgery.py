"""Fitting an implant (M26)."""

from typing import TYPE_CHECKING

from rules.dice import Roller
from rules.errors import Fault, Invalid
from rules.goods import Fitting
from rules.machinations.content.stats import Save
from rules.machinations.equipment.cybernetics import CYBERNETICS, GLITCH_TABLE, dysmorphia
from rules.machinations.equipment.goods import Goods

if TYPE_CHECKING:
    from rules.machinations.character.sheet import Sheet


def fit(goods: Goods, sheet: "Sheet", roll: Roller | None) -> Fitting:
    """With no dice, the implant is only checked, and keeps whatever Glitch it came with."""
    implant = CYBERNETICS[goods.base]
    fitted = sheet.kit.implants
    keys = [each.base for each in fitted]
    if keys.count(implant.key) >= implant.most:
        raise Invalid(Fault("base", f"One body takes at most {implant.most} of {implant.name}."))
    if implant.needs and not {*implant.needs} & {*keys}:
        needed = " or ".join(CYBERNETICS[key].name for key in implant.needs)
        raise Invalid(Fault("base", f"{implant.name} needs a {needed} first."))
    owed = sheet.build.traits.get("cybernetics", 0) - sum(each.free for each in fitted)
    free = implant.basic and owed > 0
    if not roll:
        return Fitting(goods.model_copy(update={"free": free}).as_json())

    failed = [each.label for each in (Save.TOUGHNESS, Save.WILL) if not sheet.saved(each, roll)]
    before = sheet.kit.glitch.value
    glitch = implant.glitch[len(failed)]
    losses = [roll(8) for _ in range((before + glitch) // 10 - before // 10)]
    saves = f"Failed {' and '.join(failed)}" if failed else "Made both saves"
    story = f"{saves}: {glitch} Glitch, making {before + glitch}."
    stage = sheet.kit.dysmorphia
    for lost in map(GLITCH_TABLE.__getitem__, losses):
        stage += not lost
        story += f" Lost a point of {lost.label}." if lost else f" {dysmorphia(stage)}."
    rolled = goods.model_copy(update={"glitch": glitch, "losses": losses, "free": free})
    return Fitting(rolled.as_json(), story)
