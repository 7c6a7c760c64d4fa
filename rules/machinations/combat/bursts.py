"""A body's own attacks on everyone in reach, each good for one use in a fight."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.fights.lineup import options_for
from rules.fights.moves import Move, Several
from rules.fights.state import Combatant
from rules.machinations.combat import harm, pace
from rules.machinations.combat.arena import Arena
from rules.machinations.content.stats import Save
from rules.machinations.equipment.kit import Strike
from rules.machinations.rolls.sheet_rolls import thrown

BURSTS = {"Fire breath": Save.REFLEXES, "Sonic boom": Save.TOUGHNESS, "Toxic gas": Save.TOUGHNESS}
FEAR = "fear-attack"


def moves(scene: Arena, who: Combatant) -> Iterator[Move]:
    def once(name: str, about: str, work: Callable[[list[Combatant]], None]) -> Iterator[Move]:
        def do(targets: list[Combatant]) -> None:
            who.mark(f"used:{name}")
            pace.count_attack(scene, who)
            scene.say(f"{who} lets loose with {name}.")
            work(targets)

        if pace.can_attack(scene, who) and not who.marked(f"used:{name}"):
            near = options_for(scene.targets(who))
            caught = Several("targets", "Who is caught", near, required=True)
            yield Move(name.lower().replace(" ", "-"), name, do, [caught], cost=1, help=about)

    its = scene.profile(who)
    for burst in filter(None, map(its.passive, BURSTS)):
        yield from once(burst.name, burst.note, partial(_hurt, scene, who, burst))
    if its.traits[FEAR]:
        fear = scene.content.traits[FEAR]
        yield from once(fear.name, fear.summary, partial(_terrify, scene, who))


def _hurt(scene: Arena, who: Combatant, burst: Strike, targets: list[Combatant]) -> None:
    is_gas = burst.name == "Toxic gas"
    for each in targets:
        if not (
            scene.withstands(each, "poison", burst.name)
            if is_gas
            else scene.saves(each, BURSTS[burst.name], f"against {burst.name}")
        ):
            damage = thrown(burst.damage, scene.dice(who, burst.name))
            hit = harm.Hit(damage, burst.types, area=True, inward=is_gas)
            harm.strike(scene, each, hit)


def _terrify(scene: Arena, who: Combatant, targets: list[Combatant]) -> None:
    if not scene.saves(who, Save.CHARM, "to be frightening"):
        return
    for each in targets:
        can_run = not (scene.profile(each).craft or scene.is_helpless(each))
        if can_run and not scene.saves(each, Save.WILL, "against fear"):
            each.out = "fled"
            scene.say_openly(each, f"{each} has fled.")
