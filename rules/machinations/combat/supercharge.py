"""Supercharging a gun. Its owner's marks hold the round from which it is ready, and its doom."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.fights.moves import Choice, Move, Option, Outlook
from rules.fights.state import Combatant
from rules.machinations.combat.arena import Arena
from rules.machinations.equipment.armoury import RangedWeapon
from rules.machinations.equipment.kit import Strike

SKILL = "supercharge"


def moves(
    scene: Arena, who: Combatant, held: Iterable[tuple[str, Strike, Combatant]]
) -> Iterator[Move]:
    def do(gun: tuple[Strike, Combatant]) -> None:
        strike, owner = gun
        owner.mark(_ready(strike), scene.state.round + 1)
        owner.mark(_doomed(strike), is_doomed := not scene.manages(who, SKILL))
        fate = ", and then it burns out" * is_doomed
        scene.say(f"From next round, {strike.name} has one shot at double dice{fate}.", who)

    if scene.profile(who).ranks[SKILL]:
        guns = [
            Option(key, strike.name, (strike, owner))
            for key, strike, owner in held
            if strike.goods and isinstance(strike.goods.works_as, RangedWeapon)
            if not owner.marked(_ready(strike))
        ]
        yield Move(
            SKILL,
            "Supercharge a gun",
            do,
            [Choice("gun", "Gun", guns)],
            cost=1,
            outlook=lambda gun: Outlook(scene.skill_check(who, SKILL).odds),
            help="It doubles its dice for one shot, from next round. If you fail, it is then lost.",
        )


def is_ready(scene: Arena, owner: Combatant, strike: Strike) -> bool:
    return bool(strike.goods) and 0 < owner.marked(_ready(strike)) <= scene.state.round


def is_doomed(owner: Combatant, strike: Strike) -> bool:
    return bool(owner.marked(_doomed(strike)))


def doubled(strike: Strike) -> Strike:
    return replace(strike, damage=replace(strike.damage, dice=strike.damage.dice * 2))


def discharge(owner: Combatant, strike: Strike) -> None:
    for key in (_ready(strike), _doomed(strike)):
        owner.marks.pop(key, None)


def _ready(strike: Strike) -> str:
    """By name, because an import renumbers items."""
    return f"supercharged:{strike.name}/{strike.mount}"


def _doomed(strike: Strike) -> str:
    return f"doomed:{strike.name}/{strike.mount}"
