"""Magazines, and the Ammo Saves after a fight (M24). The GM's own people never run out."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.errors import Conflict
from rules.fights.roster import Change
from rules.fights.state import Combatant
from rules.machinations.character.sheet import EMPTY
from rules.machinations.checks import SaveCheck
from rules.machinations.combat.arena import Arena
from rules.machinations.equipment.armoury import RangedWeapon
from rules.machinations.equipment.finished_items import finished
from rules.machinations.equipment.kit import Strike, ammo_save

FIRED = "fired"


class Gun(NamedTuple):
    owner: int
    item: int
    name: str
    base: str
    scale: int
    mount: int
    save: int

    @property
    def empty(self) -> str:
        return f"{EMPTY}{self.mount}"


def fire(
    scene: Arena,
    who: Combatant,
    owner: Combatant,
    arm: Strike,
    overload: bool,
    is_doomed: bool = False,
) -> None:
    """`owner` is `who`, or else the craft whose gun it is."""
    ware = arm.goods and finished(arm.goods)
    item = owner.item or arm.item
    if not (isinstance(ware, RangedWeapon) and item):
        return
    save = ammo_save(ware, scene.profile(who).ranks["short-controlled-bursts"])
    gun = Gun(owner.id, item, arm.name, arm.base, arm.scale, arm.mount, save)
    if scene.roster.items[item].wear.get(gun.empty):
        if not _take_magazine(scene, owner, gun):
            raise Conflict(f"{gun.name} is empty, and there is no reload for it.")
        scene.roster.apply(Change("wear", item, gun.empty, -1))
        scene.say(f"{who} loads {gun.name}.", who)
    if is_doomed or (overload and arm.picks("overload") == 1):
        _burn_out(scene, owner, gun)
    elif overload or save <= 0:
        _run_dry(scene, owner, gun)
    elif save < 20:
        scene.state.notes.setdefault(FIRED, {})[f"{item}/{gun.mount}"] = gun._asdict()


def fired_by(scene: Arena, owners: Sequence[Combatant]) -> list[Gun]:
    """Their guns that are due an Ammo Save."""
    guns = (Gun(**each) for each in scene.state.notes.get(FIRED, {}).values())
    return [gun for gun in guns if scene.get(gun.owner) in owners]


def roll_saves(scene: Arena, owners: Sequence[Combatant]) -> None:
    for gun in fired_by(scene, owners):
        owner = scene[gun.owner]
        held = scene.roster.items.get(gun.item)
        if held and not held.wear.get(gun.empty):
            dice = scene.dice(owner, f"Ammo Save with {gun.name}")
            passed, story, _ = SaveCheck(gun.save).roll(dice)
            verdict = "passes" if passed else "fails"
            scene.say(f"{owner}’s {gun.name} {verdict} its Ammo Save: {story}.", owner)
            if not passed:
                _run_dry(scene, owner, gun)


def _run_dry(scene: Arena, owner: Combatant, gun: Gun) -> None:
    if _take_magazine(scene, owner, gun):
        scene.say(f"{owner} uses up a reload for {gun.name}.", owner)
    else:
        scene.roster.apply(Change("wear", gun.item, gun.empty))
        scene.say(f"{owner}’s {gun.name} is empty, with no reload to hand.", owner)


def _burn_out(scene: Arena, owner: Combatant, gun: Gun) -> None:
    if gun.mount:
        scene.remind(owner, [f"{gun.name} has burnt out. Take it off in the workshop."])
    else:
        scene.roster.apply(Change("quantity", gun.item, amount=-1))
        scene.say(f"{owner}’s {gun.name} burns out.", owner)


def _take_magazine(scene: Arena, owner: Combatant, gun: Gun) -> bool:
    """A craft's reloads can be anybody's."""
    person = scene.roster.people.get(owner.character or 0)
    for held in person.situation.items if person else scene.roster.items.values():
        kind, base, scale = (held.goods.get(key, 0) for key in ("kind", "base", "scale"))
        if (kind, base, scale) == ("reload", gun.base, gun.scale):
            scene.roster.apply(Change("quantity", held.id, amount=-1))
            return True
    return False
