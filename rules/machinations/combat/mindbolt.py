"""A Mindbolt at several targets. Its caster divides the damage once it has been rolled."""

from collections.abc import Iterator, Sequence

from rules.errors import Invalid
from rules.explained import Explained
from rules.fights.moves import Move, Number, total_with_parts
from rules.fights.state import Combatant
from rules.machinations.combat import harm
from rules.machinations.combat.arena import Arena

BOLT = "bolt"
"""The caster's mark for the damage still to be divided. Each target is marked as `bolt:<id>`."""


def throw(scene: Arena, who: Combatant, damage: Explained, targets: Sequence[Combatant]) -> None:
    if len(targets) == 1:
        _strike(scene, targets[0], damage)
    else:
        who.marks |= {BOLT: damage.value} | {f"{BOLT}:{each.id}": 1 for each in targets}
        scene.say(f"{who} has {total_with_parts(damage)} to divide.")


def is_waiting(who: Combatant) -> bool:
    return bool(who.marked(BOLT))


def moves(scene: Arena, who: Combatant) -> Iterator[Move]:
    total = who.marked(BOLT)
    targets = _targets(scene, who)

    def do(**answers: int) -> None:
        if targets and (given := sum(answers.values())) != total:
            raise Invalid(f"The shares must add up to {total}, and these come to {given}.")
        _deal(scene, who, [*answers.values()])

    if all(map(scene.sees, targets)):
        asks = [
            Number(f"share-{each.id}", each.name, 0, total, initial=share)
            for each, share in zip(targets, _even_shares(total, len(targets)), strict=True)
        ]
        about = f"Share out {total} damage as you please."
        yield Move("divide", "Divide the Mindbolt", do, asks, help=about, urgent=True)


def share_evenly(scene: Arena, who: Combatant) -> None:
    """Deal a bolt that its caster has left undivided, if there is one."""
    if is_waiting(who):
        _deal(scene, who, _even_shares(who.marked(BOLT), len(_targets(scene, who))))


def _targets(scene: Arena, who: Combatant) -> list[Combatant]:
    return [each for each in scene if who.marked(f"{BOLT}:{each.id}")]


def _even_shares(total: int, count: int) -> list[int]:
    return [total // count + (at < total % count) for at in range(count)]


def _deal(scene: Arena, who: Combatant, shares: Sequence[int]) -> None:
    targets = _targets(scene, who)
    who.marks = {key: n for key, n in who.marks.items() if key.partition(":")[0] != BOLT}
    for target, share in zip(targets, shares, strict=True):
        if share:
            _strike(scene, target, Explained.of(("Mindbolt", share)))


def _strike(scene: Arena, target: Combatant, damage: Explained) -> None:
    harm.strike(scene, target, harm.Hit(damage, ("psychic",), psychic=True))
