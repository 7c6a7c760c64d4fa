"""Magazines, and the Ammo Saves after a fight (M24). The GM's own people never run out."""

from rules.errors import Conflict
from rules.fights.roster import Change
from rules.fights.state import Combatant
from rules.goods import Held
from rules.machinations.armoury import RangedWeapon
from rules.machinations.checks import SaveCheck
from rules.machinations.combat.arena import Arena
from rules.machinations.finished import finished
from rules.machinations.goods import Goods
from rules.machinations.kit import Strike, ammo_save
from rules.machinations.sheet import EMPTY

FIRED = "fired"


def item_of(scene: Arena, owner: Combatant, arm: Strike) -> Held | None:
    """The weapon, or whatever it is fitted to."""
    if owner.item:
        return scene.roster.items[owner.item]
    for held in _within_reach(scene, owner):
        if held.goods and held.equipped:
            goods = Goods.model_validate(held.goods)
            if arm.goods in (goods, *goods.weapons):
                return held
    return None


def fire(scene: Arena, who: Combatant, owner: Combatant, arm: Strike, overload: bool) -> None:
    """`owner` is `who`, or else the craft whose gun it is."""
    gun, held = arm.goods and finished(arm.goods), item_of(scene, owner, arm)
    if not (arm.goods and isinstance(gun, RangedWeapon) and held):
        return
    if held.wear.get(EMPTY + arm.base):
        if not _take_magazine(scene, owner, arm.base, arm.scale):
            raise Conflict(f"{arm.name} is empty, and there is no reload for it.")
        scene.roster.apply(Change("wear", held.id, EMPTY + arm.base, -1))
        scene.say(f"{who} loads {arm.name}.", who)
    save = ammo_save(gun, scene.profile(who).ranks["short-controlled-bursts"])
    entry = {"owner": owner.id, "item": held.id, "base": arm.base, "scale": arm.scale}
    if overload and arm.picks("overload") == 1:
        _burn_out(scene, owner, held, arm)
    elif overload or save <= 0:
        _run_dry(scene, owner, held.id, arm.name, arm.base, arm.scale)
    elif save < 20:
        fired = scene.state.notes.setdefault(FIRED, {})
        fired[f"{held.id}/{arm.base}"] = entry | {"name": arm.name, "save": save}


def roll_saves(scene: Arena) -> None:
    for gun in scene.state.notes.get(FIRED, {}).values():
        owner, held = scene.get(gun["owner"]), scene.roster.items.get(gun["item"])
        if owner and held and not held.wear.get(EMPTY + gun["base"]):
            dice = scene.dice(owner, f"Ammo Save with {gun['name']}")
            passed, story, _ = SaveCheck(gun["save"]).roll(dice)
            verdict = "passes" if passed else "fails"
            scene.say(f"{owner}’s {gun['name']} {verdict} its Ammo Save: {story}.", owner)
            if not passed:
                _run_dry(scene, owner, held.id, gun["name"], gun["base"], gun["scale"])


def _run_dry(scene: Arena, owner: Combatant, item: int, name: str, base: str, scale: int) -> None:
    if _take_magazine(scene, owner, base, scale):
        scene.say(f"{owner} uses up a reload for {name}.", owner)
    else:
        scene.roster.apply(Change("wear", item, EMPTY + base))
        scene.say(f"{owner}’s {name} is empty, with no reload to hand.", owner)


def _burn_out(scene: Arena, owner: Combatant, held: Held, arm: Strike) -> None:
    if held.goods.get("base") == arm.base:
        scene.roster.apply(Change("quantity", held.id, amount=-1))
        scene.say(f"{owner}’s {arm.name} burns out.", owner)
    else:
        scene.remind(owner, [f"{arm.name} has burnt out. Take it off {held.name} in the workshop."])


def _take_magazine(scene: Arena, owner: Combatant, base: str, scale: int) -> bool:
    for held in _within_reach(scene, owner):
        goods = held.goods
        if (goods.get("kind"), goods.get("base"), goods.get("scale", 0)) == ("reload", base, scale):
            scene.roster.apply(Change("quantity", held.id, amount=-1))
            return True
    return False


def _within_reach(scene: Arena, owner: Combatant) -> list[Held]:
    """A craft's reloads can be anybody's."""
    if owner.character:
        return [*scene.roster.people[owner.character].situation.items]
    return [*scene.roster.items.values()] if owner.item else []
