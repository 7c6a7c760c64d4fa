"""Fitting an implant (M26)."""

from collections.abc import Mapping

from rules.dice import Roller
from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.goods import Fitting
from rules.machinations.checks import SaveCheck
from rules.machinations.content.stats import Save
from rules.machinations.equipment.cybernetics import GLITCH_TABLE, Implant, dysmorphia
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.kit import Kit


def _implant(goods: Goods) -> Implant:
    """Return the implant that the goods are."""
    ware = goods.ware
    assert isinstance(ware, Implant)
    return ware


def check_implant(goods: Goods, kit: Kit, free_implants: int) -> Goods:
    """Return the implant, marked free if the Cybernetics trait covers it, or raise `Invalid`."""
    implant = _implant(goods)
    keys = [each.base for each in kit.implants]
    if keys.count(implant.key) >= implant.most:
        raise Invalid(Fault("base", f"One body takes at most {implant.most} of {implant.name}."))
    if implant.needs and not {*implant.needs} & {*keys}:
        on_offer = (each for each in goods.wares.shelves["cybernetic"] if each.key in implant.needs)
        needed = " or ".join(each.name for each in on_offer) or "different implant"
        raise Invalid(Fault("base", f"{implant.name} needs a {needed} first."))
    owed = free_implants - sum(each.free for each in kit.implants)
    return goods.model_copy(update={"free": implant.basic and owed > 0})


def roll_surgery(goods: Goods, kit: Kit, saves: Mapping[Save, Explained], roll: Roller) -> Fitting:
    """Roll the patient's two saves, and return the implant with the Glitch and losses it brings."""
    failed = [
        save.label
        for save in (Save.TOUGHNESS, Save.WILL)
        if not SaveCheck(saves[save].value).roll(roll).passed
    ]
    before = kit.glitch.value
    glitch = _implant(goods).glitch[len(failed)]
    losses = [roll(8) for _ in range((before + glitch) // 10 - before // 10)]
    verdict = f"Failed {' and '.join(failed)}" if failed else "Made both saves"
    story = f"{verdict}: {glitch} Glitch, making {before + glitch}."
    stage = kit.dysmorphia
    for face in losses:
        if ability := GLITCH_TABLE[face]:
            story += f" Lost a point of {ability.label}."
        else:
            stage += 1
            story += f" {dysmorphia(stage)}."
    return Fitting(goods.model_copy(update={"glitch": glitch, "losses": losses}).as_json(), story)
