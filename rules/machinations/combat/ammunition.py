"""Magazines, and the Ammo Saves after a fight (M24). The GM's own people never run out."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.errors import Conflict
from rules.fights.roster import Change
from rules.fights.state import Combatant
from rules.machinations.character.sheet import EMPTY
from rules.machinations.checks import SaveCheck
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.equipment.finished_items import finished_ware
from rules.machinations.equipment.kit import Strike, skilled_ammo_save
from rules.machinations.equipment.weapons_and_armour import RangedWeapon

FIRED = "fired"


class Gun(NamedTuple):
    """A gun that has been fired, as the fight's notes keep it until its Ammo Save."""

    owner: int
    item: int
    name: str
    base: str
    scale: int
    mount: int
    save: int

    @property
    def empty_key(self) -> str:
        """The key in its item's wear that says that it is empty."""
        return f"{EMPTY}{self.mount}"


def note_shot(
    scene: BaseFight,
    who: Combatant,
    owner: Combatant,
    arm: Strike,
    overload: bool,
    is_doomed: bool = False,
) -> None:
    """Account for one shot: load an empty gun first, then burn it out, empty it or note its save.

    `owner` is `who`, or else the craft whose gun it is.
    """
    ware = finished_ware(arm.goods) if arm.goods else None
    item = owner.item or arm.item
    if not (isinstance(ware, RangedWeapon) and item):
        return
    save = skilled_ammo_save(ware, scene.profile(who).ranks["short-controlled-bursts"])
    gun = Gun(owner.id, item, arm.name, arm.base, arm.scale, arm.mount, save)
    if scene.roster.items[item].wear.get(gun.empty_key):
        if not _take_magazine(scene, owner, gun):
            raise Conflict(f"{gun.name} is empty, and there is no reload for it.")
        scene.roster.apply(Change("wear", item, gun.empty_key, -1))
        scene.say(f"{who} loads {gun.name}.", who)
    if is_doomed or (overload and arm.picks("overload") == 1):
        _burn_out(scene, owner, gun)
    elif overload or save <= 0:
        _empty_magazine(scene, owner, gun)
    elif save < 20:
        scene.state.notes.setdefault(FIRED, {})[f"{item}/{gun.mount}"] = gun._asdict()


def fired_by(scene: BaseFight, owners: Sequence[Combatant]) -> list[Gun]:
    """Return the guns of these combatants that are due an Ammo Save."""
    guns = (Gun(**each) for each in scene.state.notes.get(FIRED, {}).values())
    return [gun for gun in guns if scene.get(gun.owner) in owners]


def roll_saves(scene: BaseFight, owners: Sequence[Combatant]) -> None:
    """Roll the Ammo Save of each gun that they fired. A failure uses up a reload."""
    for gun in fired_by(scene, owners):
        owner = scene[gun.owner]
        held = scene.roster.items.get(gun.item)
        if held and not held.wear.get(gun.empty_key):
            dice = scene.dice(owner, f"Ammo Save with {gun.name}")
            passed, story, _ = SaveCheck(gun.save).roll(dice)
            verdict = "passes" if passed else "fails"
            scene.say(
                f"{owner}’s {gun.name} {verdict} its Ammo Save: {story}.", owner, passed=passed
            )
            if not passed:
                _empty_magazine(scene, owner, gun)


def _empty_magazine(scene: BaseFight, owner: Combatant, gun: Gun) -> None:
    """Use up a reload for the gun or, if there is none, mark it as empty."""
    if _take_magazine(scene, owner, gun):
        scene.say(f"{owner} uses up a reload for {gun.name}.", owner)
    else:
        scene.roster.apply(Change("wear", gun.item, gun.empty_key))
        scene.say(f"{owner}’s {gun.name} is empty, with no reload to hand.", owner)


def _burn_out(scene: BaseFight, owner: Combatant, gun: Gun) -> None:
    """Destroy the gun. For one that is fitted to something, remind its owner instead."""
    if gun.mount:
        scene.remind(owner, [f"{gun.name} has burnt out. Take it off in the workshop."])
    else:
        scene.roster.apply(Change("quantity", gun.item, amount=-1))
        scene.say(f"{owner}’s {gun.name} burns out.", owner)


def _take_magazine(scene: BaseFight, owner: Combatant, gun: Gun) -> bool:
    """Use up one reload for the gun, and return whether there was one.

    A craft can take anybody's.
    """
    person = scene.roster.people.get(owner.character or 0)
    for held in person.situation.items if person else scene.roster.items.values():
        kind, base, scale = (held.goods.get(key, 0) for key in ("kind", "base", "scale"))
        if (kind, base, scale) == ("reload", gun.base, gun.scale):
            scene.roster.apply(Change("quantity", held.id, amount=-1))
            return True
    return False
