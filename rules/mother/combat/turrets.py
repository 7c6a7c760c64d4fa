"""A turret is a combatant. A character's takes its turn straight after its owner (H15)."""

from collections.abc import Iterator

from rules.fights import joining
from rules.fights.joining import MOST_COMBATANTS
from rules.fights.moves import Move
from rules.fights.state import Combatant
from rules.mother import attacks
from rules.mother.armory import PHYSICAL
from rules.mother.bestiary import TURRETS
from rules.mother.combat import eggs, harm
from rules.mother.combat.bodies import Bodies
from rules.mother.combat.shooting import TARGETED
from rules.mother.kit import Thing


def muster(scene: Bodies) -> None:
    """Bring in those that have been set up, and take out those that have been packed away."""
    for each in [each for each in scene if each.item]:
        if (turret := scene.turret(each)) and not (turret.is_active or turret.is_broken):
            scene.remove(each)
    for each in [*_set_up(scene)][: MOST_COMBATANTS - len(scene.state.combatants)]:
        joining.join(scene, each)


def _set_up(scene: Bodies) -> Iterator[Combatant]:
    present = {each.item for each in scene}
    for owner in (each for each in scene if each.character):
        for thing in scene.sheet(owner).kit.things:
            if thing.key in TURRETS and thing.is_active and thing.held.id not in present:
                yield Combatant(
                    name=f"{owner}’s {thing.held.name}",
                    item=thing.held.id,
                    master=owner.character,
                    stats={"enemy": thing.key},
                    hostile=owner.hostile,
                    initiative=owner.initiative,
                )


def volley(scene: Bodies, who: Combatant, turret: Thing) -> Move:
    def do(target: Combatant) -> None:
        blow = attacks.volley(turret, scene.dice(who, "volley"))
        target.marks[TARGETED] = 1
        scene.wear(who, turret, turret.key, blow.rounds)
        scene.say(f"{who} fires at {target}: {blow.story}", target)
        if eggs.among(scene, [target]):
            eggs.hatch(scene, target)
        elif (damage := blow.damage) and damage.value:
            harm.strike(scene, target, attacks.dulled(damage, scene.enemy(target)), PHYSICAL)

    asks = [scene.ask_for_one("target", "Target", scene.targets(who), sticky=True)]
    return Move("attack", "Fire", do, asks, cost=1, urgent=True)
