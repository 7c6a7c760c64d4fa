"""Supercharging a gun. Its owner's marks say from which round it is ready, and if it burns out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.fights.moves import Choice, Move, Option, Outlook
from rules.fights.state import Combatant
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.equipment.kit import Strike
from rules.machinations.equipment.weapons_and_armour import RangedWeapon

SKILL = "supercharge"


def moves(
    scene: BaseFight, who: Combatant, held: Iterable[tuple[str, Strike, Combatant]]
) -> Iterator[Move]:
    """Yield the move that supercharges a gun, if it has the skill."""

    def do(gun: tuple[Strike, Combatant]) -> None:
        strike, owner = gun
        owner.mark(_ready_mark(strike), scene.state.round + 1)
        fate = ""
        if not scene.roll_skill(who, SKILL):
            owner.mark(_burn_out_mark(strike))
            fate = ", and then it burns out"
        scene.say(f"From next round, {strike.name} has one shot at double dice{fate}.", who)

    if scene.profile(who).ranks[SKILL]:
        guns = [
            Option(key, strike.name, (strike, owner))
            for key, strike, owner in held
            if strike.goods and isinstance(strike.goods.works_as, RangedWeapon)
            if not owner.marked(_ready_mark(strike))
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


def is_ready(scene: BaseFight, owner: Combatant, strike: Strike) -> bool:
    """Return whether the gun was supercharged in an earlier round."""
    return bool(strike.goods) and 0 < owner.marked(_ready_mark(strike)) <= scene.state.round


def will_burn_out(owner: Combatant, strike: Strike) -> bool:
    """Return whether the roll to supercharge the gun failed."""
    return bool(owner.marked(_burn_out_mark(strike)))


def doubled(strike: Strike) -> Strike:
    """Return the attack with twice its damage dice."""
    return replace(strike, damage=replace(strike.damage, dice=strike.damage.dice * 2))


def discharge(owner: Combatant, strike: Strike) -> None:
    """Forget that the gun is supercharged."""
    for key in (_ready_mark(strike), _burn_out_mark(strike)):
        owner.marks.pop(key, None)


def _ready_mark(strike: Strike) -> str:
    """Return the mark that holds the round from which the gun is ready.

    It goes by the gun's name, because an import renumbers items.
    """
    return f"supercharged:{strike.name}/{strike.mount}"


def _burn_out_mark(strike: Strike) -> str:
    """Return the mark that says that the gun will burn out."""
    return f"doomed:{strike.name}/{strike.mount}"
