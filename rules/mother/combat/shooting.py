"""An attack in the tracker: its cost, its ammunition, and what particular enemies make of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any

from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.fights.moves import (
    Choice,
    Move,
    Number,
    Option,
    Outlook,
    Several,
    Tick,
    modifier,
    named,
    only,
)
from rules.fights.scene import options_for
from rules.fights.state import Combatant
from rules.mother import attacks
from rules.mother.armory import BURST, PHYSICAL, ROUNDS, VARIABLE
from rules.mother.attacks import Arm, Attack
from rules.mother.bestiary import ENEMIES
from rules.mother.build import ENDURANCE
from rules.mother.combat import harm
from rules.mother.combat.bodies import Bodies
from rules.mother.kit import Thing

TARGETED, DREW_BLOOD, LOCK, IN_HAND = "targeted", "drew blood", "locked on", "in hand"
CHARGES = {"two actions": 1, "three actions": 2}
STRIKES_ODDLY = (
    "grotye",
    "lion-worm",
    "malakak",
    "mudbug",
    "running-flatfish",
    "tanakan-scorpionid",
)
IS_STRUCK_ODDLY = ("three-headed-saurian", "tanakan-scorpionid")
"""Creatures with a rule that is left to Mother."""
RIDERS = {
    "sonic-grenades": ("reeling", 2, 0),
    "shock-grenades": ("slowed", 1, 1),
    "net-gun": ("netted", 1, 0),
    "spear-gun": ("speared", 1, 0),
    "prowler": ("reeling", 1, 0),
}
"""The condition that a hit by a weapon or a creature gives, its count, and its turns."""


def move(scene: Bodies, who: Combatant) -> Move:
    arms, targets = [*scene.arms(who)], scene.targets(who)
    guns = [each.weapon for each in arms if each.weapon]
    shots = {"": "The lightest that it takes"} | {
        shot: f"{shot.title()} ({rounds})"
        for shot, rounds in ROUNDS.items()
        if any(shot in gun.shots for gun in guns)
    }
    targets.sort(key=lambda each: (each.hostile == who.hostile, not scene.is_able(each)))
    asks = only(
        Choice(
            "arm",
            "With",
            [*map(_option, arms)],
            sticky=True,
        ),
        scene.one("target", "Target", targets, sticky=True),
        Number(
            "distance",
            "Distance in feet",
            0,
            10_000,
            initial=min([4, *(a.mode.range for a in arms)]),
            sticky=True,
        ),
        guns and Choice("shot", "Shot", named(shots), sticky=True),
        any(gun.ammunition == VARIABLE for gun in guns)
        and Tick("piercing", "Piercing, for one more action"),
        any(gun.spread for gun in guns)
        and Several("others", "Also in the blast or the cone", options_for(targets)),
        modifier(rare=True, help="To Accuracy."),
        Tick("pinpoint", "Pinpoint", rare=True),
    )
    return Move(
        "attack",
        "Attack",
        lambda **answers: Shot(scene, who, **answers).fire(),
        asks,
        cost=1,
        outlook=partial(_outlook, scene, who),
        urgent=True,
    )


def _option(arm: Arm) -> Option:
    loaded = f", {arm.rounds} loaded" * (arm.rounds is not None)
    facts = f"{arm.mode.damage or 'no damage'}, {arm.mode.range} ft{loaded}"
    return Option(arm.key, f"{arm.name} ({facts})", arm)


def _outlook(scene: Bodies, who: Combatant, **answers: Any) -> Outlook:
    shot = Shot(scene, who, **answers)
    attack, notes = shot.at(shot.target), []
    if shot.extra_actions:
        notes.append(f"It takes {1 + shot.extra_actions} actions, counting any change of weapon.")
    specials = {
        each.id: [enemy.summary] for each in (who, shot.target) if (enemy := scene.enemy(each))
    }
    totals = [("To hit", attack.to_hit), ("Added to 2d12", attack.points)]
    return Outlook(attack.odds, totals, [*notes, *scene.cautions(specials)])


@dataclass
class Shot:
    scene: Bodies
    who: Combatant
    arm: Arm
    target: Combatant
    distance: int
    shot: str = ""
    piercing: bool = False
    others: Sequence[Combatant] = ()
    modifier: int = 0
    pinpoint: bool = False

    def __post_init__(self) -> None:
        weapon = self.arm.weapon
        self.shot = (self.shot or weapon.shots[0]) if weapon else ""
        self.piercing &= bool(weapon and weapon.ammunition == VARIABLE)
        self.others = [each for each in self.others if each is not self.target]
        if self.others and not (weapon and weapon.spread):
            raise Invalid(Fault("others", f"{self.arm.name} hits one target."))
        self.weapon = str(self.arm.thing.held.id) if self.arm.thing else ""

    @property
    def extra_actions(self) -> int:
        weapon, in_hand = self.arm.weapon, self.who.memory.get(IN_HAND, self.weapon)
        is_steadied = bool(weapon and self.shot == BURST and not weapon.capacity)
        is_swapped = bool(self.weapon and in_hand != self.weapon)
        return self.piercing + is_steadied + is_swapped + CHARGES.get(self.arm.mode.name, 0)

    def at(self, target: Combatant) -> Attack:
        scene, who, enemy = self.scene, self.who, self.scene.enemy(target)
        return Attack(
            scene.sheet(who),
            self.arm,
            scene.area(target),
            self.distance,
            _against(scene, target, scene.points(who, "accuracy")).plus(
                ("Modifier", self.modifier)
            ),
            self.shot,
            enemy and replace(enemy, worn="", resists=""),  # Those two are for `harm.hurt`.
            self.pinpoint,
            self.piercing,
            locked_on=who.marked(LOCK) == target.id,
            first_strike=not target.marked(TARGETED),
        )

    def fire(self) -> None:
        """A blast or a cone is one roll, against each target's own number (H8)."""
        scene, who, arm = self.scene, self.who, self.arm
        aimed = [(each, self.at(each)) for each in (self.target, *self.others)]
        first, dice = aimed[0][1], scene.dice(who, "attack")
        scene.pay(who, self.extra_actions)
        who.memory |= {IN_HAND: self.weapon} if self.weapon else {}
        how = f" ({self.shot})" * (first.rounds > 1)
        said = f"{who} attacks {self.target} with {arm.name}{how}:"
        if first.can_jam and dice(10) == 1:
            scene.say(f"{said} it jams, and no round is spent.", self.target)
            return
        hit, story, beats = first.attempt.roll(dice)
        scene.say(f"{said} {story} A {'hit' if hit else 'miss'}.", self.target)
        scene.use_points(who)
        if arm.weapon and (arm.mode.name == "thrown" or arm.weapon.key == "smart-disk"):
            scene.remind(who, [arm.weapon.summary])
        if arm.rounds is not None and arm.thing and arm.weapon:
            scene.wear(who, arm.thing, arm.weapon.key, first.rounds)
        for each, attack in aimed:
            each.marks |= {TARGETED: 1, f"distance:{who.id}": self.distance}
            who.marks[f"distance:{each.id}"] = self.distance
            if each.stats.get("enemy") == "ovomorph":
                hatch(scene, each)
            elif beats >= attack.to_hit.value:
                self._land(each, attack)

    def _land(self, target: Combatant, attack: Attack) -> None:
        scene, who, arm = self.scene, self.who, self.arm
        species = who.stats.get("enemy", "")
        if species.endswith("facehugger") and _can_be_hugged(scene, target):
            self._hug(target)
        elif arm.mode.damage:
            dice, bypass = scene.dice(who, "damage"), species == "harvester"
            damage = attack.blunted(attack.dealt(dice), dice)
            who.mark(DREW_BLOOD, harm.hurt(scene, target, damage, arm.kind, bypass))
        for each, odd in ((who, STRIKES_ODDLY), (target, IS_STRUCK_ODDLY)):
            if (enemy := scene.enemy(each)) and enemy.key in odd:
                scene.remind(each, [enemy.summary])
        rider = RIDERS.get(arm.weapon.key if arm.weapon else species)
        is_immune = target.stats.get("enemy") == "sand-louse" and rider == RIDERS["shock-grenades"]
        if rider and scene.is_able(target) and not is_immune:
            scene.give(target, *rider)
            scene.say(f"{target} is {rider[0]}.", target)

    def _hug(self, target: Combatant) -> None:
        scene, who = self.scene, self.who
        half = Explained.of(("half its endurance:", ceil(scene.life(target).maximum / 2)))
        harm.hurt(scene, target, half, PHYSICAL)
        who.mark("hugs")
        if who.marked("hugs") == 2 or not scene.is_able(target):
            harm.drop_to(scene, who, 0)


def _against(scene: Bodies, target: Combatant, points: Explained) -> Explained:
    """A predator's cloak and a Rock Chameleon's skin."""
    enemy, life = scene.enemy(target), scene.life(target)
    is_unhurt = life.current == life.maximum
    if enemy and enemy.key == "rock-chameleon" and is_unhurt:
        return points.brought_to(max(1, points.value // 2), "Hard to see")
    veils = (
        is_unhurt + (not target.marked(DREW_BLOOD)) if enemy and enemy.group == "Predators" else 0
    )
    left = (points.value, ceil(points.value / 2), max(1, points.value // 4))[veils]
    return points.brought_to(left, "Hard to see")


def _can_be_hugged(scene: Bodies, target: Combatant) -> bool:
    enemy = scene.enemy(target)
    is_proof = enemy and enemy.group in ("Synthetics", "Xenomorphs")
    return not (is_proof or scene.sheet(target).kit.exo_suit)


def hatch(scene: Bodies, egg: Combatant) -> None:
    scene.say(f"{egg} hatches.", egg)
    hugger = ENEMIES["facehugger"]
    egg.name, egg.marks = egg.name.replace("Ovomorph", hugger.name), {}
    endurance = scene.throw(egg, hugger.endurance, "endurance").value
    egg.stats = {"enemy": hugger.key, ENDURANCE: endurance}


def volley(scene: Bodies, who: Combatant, turret: Thing) -> Move:
    """H15. It is free, once in each of its owner's turns."""

    def do(target: Combatant) -> None:
        blow = attacks.volley(turret, scene.dice(who, turret.held.name))
        who.marks[f"volley:{turret.held.id}"] = scene.state.round
        target.marks[TARGETED] = 1
        scene.wear(who, turret, turret.key, blow.rounds)
        scene.say(f"{who}’s {turret.held.name} fires at {target}: {blow.story}", target)
        if target.stats.get("enemy") == "ovomorph":
            hatch(scene, target)
        elif (damage := blow.damage) and damage.value:
            if (enemy := scene.enemy(target)) and enemy.armored:
                damage = damage.brought_to(ceil(damage.value / 2), "its Armor")
            harm.hurt(scene, target, damage, PHYSICAL)

    asks = [scene.one("target", "Target", scene.targets(who), sticky=True)]
    return Move(
        f"volley-{turret.held.id}", f"Fire {turret.held.name}", do, asks, on_turn=True, urgent=True
    )
