"""Taking damage, holding on at 0, and the acid that a loss lets out (H10, H11, H13)."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Explained
from rules.fights.moves import Move, total_with_parts
from rules.fights.state import Combatant
from rules.mother import attacks, wounds
from rules.mother.armory import ACID, INCENDIARY
from rules.mother.combat.bodies import Bodies
from rules.mother.enemy import Enemy
from rules.mother.sheet import LOSS, STABILITY
from rules.mother.wounds import Struggle

SCORCHED = "scorched"
SPLASHED = "splashed"
"""Whether its last wound was incendiary, and whether its acid has been dealt."""
HEADS = "heads spent"
BLAST_DICE = "3d12"
BLAST_AREA = 60


def hurt(scene: Bodies, who: Combatant, damage: Explained, kind: str, bypass: bool = False) -> int:
    """Returns what got through. The destabilized take no more."""
    sheet = scene.sheet(who)
    enemy = scene.enemy(who)
    if not scene.is_able(who) or (enemy and enemy.immune == kind):
        scene.say(f"{who} is not harmed by it.", who)
        return 0
    if machine := scene.turret(who) or sheet.kit.exo_suit:
        taken = (
            damage.value
            if bypass
            else attacks.batter(machine, damage.value, kind, scene.dice(who, "plating"))
        )
        damage = damage.brought_to(taken, "its plating")
        what = who if scene.turret(who) else f"{who}’s {machine.held.name}"
        scene.say(
            f"{what} takes {total_with_parts(damage)} {kind}.",
            who,
            seen=f"{what} takes {taken} {kind}.",
        )
        scene.wear(who, machine, "damage", taken)
        return taken
    if enemy and enemy.resists == kind and not bypass:
        damage = damage.brought_to(max(1, damage.value // 2), "its hide")
    through, armor = wounds.wound(sheet, damage.value, kind, scene.dice(who, "armor"), bypass)
    damage = damage.plus(*through.parts[1:])
    scene.say(
        f"{who} takes {total_with_parts(damage)} {kind}.",
        who,
        seen=f"{who} takes {damage.value} {kind}.",
    )
    if armor:
        scene.wear(who, armor, "uses", 1)
    who.marks[SCORCHED] = kind == INCENDIARY
    drop_to(scene, who, scene.life(who).current - damage.value)
    return damage.value


def strike(
    scene: Bodies, who: Combatant, damage: Explained, kind: str, bypass: bool = False
) -> int:
    """`hurt`, by an attack. A Three-Headed Saurian halves two: 2 times in 3, and then 1 in 2."""
    heads = 3 - who.marked(HEADS) if who.stats.get("enemy") == "three-headed-saurian" else 1
    if heads > 1 and scene.dice(who, "spare head: only the top face fails")(heads) < heads:
        who.mark(HEADS)
        damage = damage.halved("a spare head")
    return hurt(scene, who, damage, kind, bypass)


def drop_to(scene: Bodies, who: Combatant, endurance: int) -> None:
    scene.set_life(who, endurance)
    if endurance <= 0:
        scene.say_openly(who, f"{who} is {scene.fate(who) or 'destabilized'}.")


def heal(scene: Bodies, who: Combatant, amount: Explained) -> None:
    before = scene.life(who).current
    scene.set_life(who, before + amount.value)
    gained = amount.brought_to(scene.life(who).current - before, "not needed")
    scene.say(f"{who} regains {total_with_parts(gained)}.", who)


def settle(scene: Bodies, who: Combatant, struggle: Struggle) -> None:
    for key, count in ((STABILITY, struggle.stability), (LOSS, struggle.loss)):
        scene.spend(who, key, count - scene.spent(who, key))
    if struggle.is_stable:
        scene.set_life(who, 1)
    scene.say(f"{who} fights to hold on. {struggle}", who)


def distance(one: Combatant, other: Combatant) -> int | None:
    """As it was at the last attack between them."""
    return one.marks.get(f"distance:{other.id}", other.marks.get(f"distance:{one.id}"))


def blasts_due(scene: Bodies) -> Iterator[Move]:
    """Only Mother knows who stands where, so each waits for her to say who is caught."""
    for each in scene:
        if not (enemy := scene.enemy(each)):
            continue
        if enemy.acid and scene.fate(each) == "lost" and not each.marked(SPLASHED):
            do = partial(_splash, scene, each, enemy)
            yield _blast(scene, each, f"acid-{each.id}", f"Acid from {each}", enemy.acid_area, do)
        elif (
            each.has("self-destructing")
            and each.id in scene.state.turn
            and each.marked("armed") < scene.state.round
        ):
            do = partial(_detonate, scene, each)
            yield _blast(scene, each, f"blast-{each.id}", f"{each} explodes", BLAST_AREA, do)


def _blast(
    scene: Bodies, source: Combatant, key: str, label: str, area: int, do: partial[None]
) -> Move:
    reach = (area - scene.area(source)) // 2
    near = [c for c in scene.standing if (far := distance(c, source)) is not None and far <= reach]
    caught = scene.ask_for_targets(f"Who is within {reach} ft of it", near)
    caught.required = False
    note = "Those who were that close at their last attack are ticked."
    return Move(key, label, do, [caught], help=note, urgent=True)


def _splash(scene: Bodies, source: Combatant, enemy: Enemy, targets: list[Combatant]) -> None:
    source.mark(SPLASHED)
    scene.actor = source
    scene.say(f"Acid sprays from {source}{', and reaches nobody' * (not targets)}.")
    if targets:
        damage = scene.throw(source, enemy.acid, "acid")
        if source.marked(SCORCHED):
            damage = damage.brought_to(max(1, damage.value // 2), "neutralized by fire")
        for each in targets:
            hurt(scene, each, damage, ACID)


def _detonate(scene: Bodies, source: Combatant, targets: list[Combatant]) -> None:
    scene.actor = source
    scene.remove_conditions(source, "self-destructing")
    scene.say(f"{source} explodes.")
    damage = scene.throw(source, BLAST_DICE, "explosion")
    for each in [source, *(each for each in targets if each is not source)]:
        hurt(scene, each, damage, INCENDIARY)
