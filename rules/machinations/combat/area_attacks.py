"""Natural attacks on everyone in reach, such as fire breath. Each has one use in a fight."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.fights.lineup import options_for
from rules.fights.moves import Move, Several
from rules.fights.state import Combatant
from rules.machinations.combat import attack_limit, taking_damage
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.content.stats import Save
from rules.machinations.equipment.kit import Strike
from rules.machinations.rolls.sheet_rolls import roll_damage

SAVE_BY_ATTACK = {
    "Fire breath": Save.REFLEXES,
    "Sonic boom": Save.TOUGHNESS,
    "Toxic gas": Save.TOUGHNESS,
}
FEAR = "fear-attack"


def moves(scene: BaseFight, who: Combatant) -> Iterator[Move]:
    """Yield a move for each area attack that it has and has not yet used."""

    def move_if_unused(
        name: str, about: str, work: Callable[[list[Combatant]], None]
    ) -> Iterator[Move]:
        """Yield the move for one area attack, unless it is used up or no attack is left."""

        def do(targets: list[Combatant]) -> None:
            who.mark(f"used:{name}")
            attack_limit.count_attack(scene, who)
            scene.say(f"{who} lets loose with {name}.")
            work(targets)

        if attack_limit.can_attack(scene, who) and not who.marked(f"used:{name}"):
            near = options_for(scene.targets(who))
            caught = Several("targets", "Who is caught", near, required=True)
            yield Move(name.lower().replace(" ", "-"), name, do, [caught], cost=1, help=about)

    profile = scene.profile(who)
    for burst in filter(None, map(profile.unrolled_attack, SAVE_BY_ATTACK)):
        yield from move_if_unused(
            burst.name, burst.note, partial(_damage_targets, scene, who, burst)
        )
    if profile.traits[FEAR]:
        fear = scene.content.traits[FEAR]
        yield from move_if_unused(fear.name, fear.summary, partial(_terrify, scene, who))


def _damage_targets(
    scene: BaseFight, who: Combatant, burst: Strike, targets: list[Combatant]
) -> None:
    """Deal the attack's damage to each target who fails the save."""
    is_gas = burst.name == "Toxic gas"
    for each in targets:
        if is_gas:
            is_saved = scene.roll_toughness(each, "poison", burst.name)
        else:
            is_saved = scene.roll_save(each, SAVE_BY_ATTACK[burst.name], f"against {burst.name}")
        if not is_saved:
            damage = roll_damage(burst.damage, scene.dice(who, burst.name))
            taking_damage.deal(
                scene, each, taking_damage.Hit(damage, burst.types, area=True, inward=is_gas)
            )


def _terrify(scene: BaseFight, who: Combatant, targets: list[Combatant]) -> None:
    """Roll the attacker's Charm. If it passes, each target saves Will or flees."""
    if not scene.roll_save(who, Save.CHARM, "to be frightening"):
        return
    for each in targets:
        can_run = not (scene.profile(each).craft or scene.is_helpless(each))
        if can_run and not scene.roll_save(each, Save.WILL, "against fear"):
            each.out = "fled"
            scene.say_openly(each, f"{each} has fled.")
