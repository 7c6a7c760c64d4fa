"""A turret is a combatant. A character's takes its turn straight after its owner (H15)."""

from collections.abc import Collection, Iterator

from rules.errors import Fault, Invalid
from rules.fights import joining
from rules.fights.joining import MOST_COMBATANTS
from rules.fights.moves import Move, Outlook, asks_among
from rules.fights.positions import WALLS
from rules.fights.state import Combatant
from rules.mother import attack_rolls
from rules.mother.combat import eggs, taking_damage
from rules.mother.combat.attacks import TARGETED
from rules.mother.combat.combatants import BaseFight
from rules.mother.kit import CarriedItem
from rules.mother.weapons_and_equipment import PHYSICAL, Turret


def add_and_remove(scene: BaseFight) -> None:
    """Add the turrets that have been set up, and remove those that have been packed away."""
    for each in [each for each in scene if each.item]:
        if (turret := scene.turret(each)) and not (turret.is_active or turret.is_broken):
            scene.remove(each)
    for each in [*_newly_set_up(scene)][: MOST_COMBATANTS - len(scene.state.combatants)]:
        joining.join(scene, each)


def _newly_set_up(scene: BaseFight) -> Iterator[Combatant]:
    """Yield a combatant for each active turret that is not yet in the fight."""
    present = {each.item for each in scene}
    for owner in (each for each in scene if each.character):
        for thing in scene.sheet(owner).kit.things:
            if isinstance(thing.ware, Turret) and thing.is_active and thing.held.id not in present:
                yield Combatant(
                    name=f"{owner}’s {thing.held.name}",
                    item=thing.held.id,
                    master=owner.character,
                    stats={"enemy": thing.key},
                    hostile=owner.hostile,
                    initiative=owner.initiative,
                    position=owner.position,
                )


def fire_move(scene: BaseFight, who: Combatant, turret: CarriedItem) -> Move:
    """Return the move by which a turret fires six rounds at one target."""

    def require_in_sight(target: Combatant, ignored: Collection[str]) -> None:
        if problem := scene.reach_problem(who, target, None, ignored):
            raise Invalid(Fault("target", problem))

    def outlook(target: Combatant, ignored: Collection[str] = ()) -> Outlook:
        require_in_sight(target, ignored)
        return Outlook(attack_rolls.volley_odds(turret), notes=["That is for at least one hit."])

    def do(target: Combatant, ignored: Collection[str] = ()) -> None:
        require_in_sight(target, ignored)
        blow = attack_rolls.roll_volley(turret, scene.dice(who, "volley"))
        target.marks[TARGETED] = 1
        scene.add_wear(who, turret, turret.key, blow.rounds)
        scene.say(f"{who} fires at {target}: {blow.story}", target, passed=blow.is_hit)
        if eggs.among(scene, [target]):
            eggs.hatch(scene, target)
        elif (damage := blow.damage) and damage.value:
            taking_damage.deal_from_attack(
                scene,
                target,
                attack_rolls.after_natural_armor(damage, scene.enemy(target)),
                PHYSICAL,
            )

    target = scene.ask_for_one("target", "Target", scene.targets(who), sticky=True)
    asks = asks_among(target, scene.ask_what_to_ignore(WALLS))
    return Move("attack", "Fire", do, asks, cost=1, outlook=outlook, urgent=True)
