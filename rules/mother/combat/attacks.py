"""An attack in the tracker: its cost, its ammunition, and what particular enemies make of it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any

from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.fights.lineup import options_for
from rules.fights.moves import (
    Choice,
    Move,
    Number,
    Option,
    Outlook,
    Several,
    Tick,
    ask_modifier,
    asks_among,
    options_from,
)
from rules.fights.positions import BLAST, RANGE, WALLS
from rules.fights.state import Combatant
from rules.mother.attack_rolls import Attack, AttackOption
from rules.mother.combat import creature_attacks, eggs, on_the_map, taking_damage
from rules.mother.combat.combatants import BaseFight
from rules.mother.combat.creature_attacks import SPRAY
from rules.mother.weapons_and_equipment import BURST, PHYSICAL, ROUNDS, VARIABLE
from rules.wording import listed

TARGETED = "targeted"
DREW_BLOOD = "drew blood"
LOCK = "locked on"
IN_HAND = "in hand"
EXTRA_ACTIONS_BY_MODE = {SPRAY.mode.name: 1, "two actions": 1, "three actions": 2}
THROWS = {"combistick": 1, "smart-disk": 4}
"""The attacks in one throw. After them, the weapon has to be got back."""
THROWN = "thrown "
GUIDED = "guided"
ATTACKED = "attacked"
CONDITION_BY_WEAPON = {
    "sonic-grenades": ("reeling", 2, 0),
    "shock-grenades": ("slowed", 1, 1),
    "net-gun": ("netted", 1, 0),
    "spear-gun": ("speared", 1, 0),
}
"""The condition that a hit by a weapon gives, its count, and its turns."""


def attack_move(scene: BaseFight, who: Combatant) -> Move:
    """Return the Attack move, which asks only the questions that matter now."""
    arms = _usable_attacks(scene, who)
    targets = scene.targets(who)
    guns = [each.weapon for each in arms if each.weapon]
    shots = {"": "The lightest that it takes"} | {
        shot: f"{shot.title()} ({rounds})"
        for shot, rounds in ROUNDS.items()
        if any(shot in gun.shots for gun in guns)
    }
    targets.sort(key=lambda each: (each.hostile == who.hostile, not scene.can_act(each)))
    asks = asks_among(
        Choice(
            "arm",
            "With",
            [*map(_option, arms)],
            sticky=True,
        ),
        scene.ask_for_one("target", "Target", targets, sticky=True),
        _ask_distance(scene, arms),
        guns and Choice("shot", "Shot", options_from(shots), sticky=True, follows="arm"),
        any(gun.ammunition == VARIABLE for gun in guns)
        and Tick("piercing", "Piercing, for one more action"),
        any(gun.key == "smart-disk" for gun in guns)
        and not who.marked(GUIDED)
        and Tick(GUIDED, "Double Accuracy for this throw of the disk, for one more action"),
        any(map(_spreads, arms))
        and Several(
            "others",
            "Also in the blast or the cone",
            options_for(targets),
            rare=bool(scene.ruling_map),
        ),
        ask_modifier(rare=True, help="To Accuracy."),
        Tick("pinpoint", "Pinpoint", rare=True),
        scene.ask_what_to_ignore(RANGE, WALLS, BLAST),
    )
    return Move(
        "attack",
        "Attack",
        lambda **answers: PlannedAttack(scene, who, **answers).fire(),
        asks,
        cost=1,
        outlook=partial(_outlook, scene, who),
        urgent=True,
    )


def _ask_distance(scene: BaseFight, arms: Sequence[AttackOption]) -> Number | None:
    """Return the question of how far away the target is. With a map, only Mother has it."""
    close = min([4, *(each.mode.range for each in arms)])
    if not scene.ruling_map:
        return Number("distance", "Distance in feet", 0, 10_000, initial=close, sticky=True)
    label = "Distance in feet, if you ignore the map’s range"
    ask = Number("distance", label, 0, 10_000, initial=close, rare=True)
    return ask if scene.seat.is_gm else None


def fetch_moves(scene: BaseFight, who: Combatant) -> Iterator[Move]:
    """Yield a move to get back each weapon that it has thrown."""
    weapons = scene.content.weapons

    def fetch(key: str) -> None:
        del who.marks[THROWN + key]
        if key == "smart-disk":
            who.marks.pop(GUIDED, None)
        scene.say(f"{who} gets the {weapons[key].name} back.")

    for key in THROWS:
        if who.marked(THROWN + key):
            yield Move(
                f"fetch-{key}", f"Get the {weapons[key].name} back", partial(fetch, key), cost=1
            )


def end_throws(who: Combatant) -> None:
    """Count each weapon that it threw this turn as gone until it is fetched."""
    who.marks |= {THROWN + key: most for key, most in THROWS.items() if who.marked(THROWN + key)}


def _usable_attacks(scene: BaseFight, who: Combatant) -> list[AttackOption]:
    """Return what it can attack with now, without thrown weapons that it has to fetch."""
    gone = [key for key, most in THROWS.items() if who.marked(THROWN + key) >= most]
    arms = [arm for arm in scene.attack_options(who) if not (arm.weapon and arm.weapon.key in gone)]
    is_opening = who.stats.get("enemy") == "lion-worm" and not who.marked(ATTACKED)
    return [SPRAY, *arms] if is_opening else arms


def _spreads(arm: AttackOption) -> bool:
    """Return whether the attack is a blast or a cone, which can hit several targets."""
    return arm is SPRAY or bool(arm.weapon and (arm.weapon.blast or arm.weapon.cone))


def _option(arm: AttackOption) -> Option:
    """Return an attack as an option, labelled with its damage, range and rounds."""
    loaded = "" if arm.rounds is None else f", {arm.rounds} loaded"
    facts = f"{arm.mode.damage or 'no damage'}, {arm.mode.range} ft{loaded}"
    return Option(arm.key, f"{arm.name} ({facts})", arm)


def _outlook(scene: BaseFight, who: Combatant, **answers: Any) -> Outlook:
    """Return the odds, totals and reminders to show before the attack is rolled."""
    shot = PlannedAttack(scene, who, **answers)
    attack = shot.against(shot.target)
    warnings = []
    if shot.extra_actions:
        warnings.append(f"It takes {1 + shot.extra_actions} actions, with any change of weapon.")
    specials = {
        each.id: [enemy.summary] for each in (who, shot.target) if (enemy := scene.enemy(each))
    }
    totals = [("To hit", attack.to_hit), ("Added to 2d12", attack.points)]
    notes = scene.readable_reminders(specials)
    return Outlook(attack.odds, totals, notes, placing=shot.placing, warnings=warnings)


@dataclass
class PlannedAttack:
    """An attack with all its choices made, which `fire` carries out."""

    scene: BaseFight
    who: Combatant
    arm: AttackOption
    target: Combatant
    distance: int = 0
    shot: str = ""
    piercing: bool = False
    others: Sequence[Combatant] = ()
    modifier: int = 0
    pinpoint: bool = False
    guided: bool = False
    ignored: Collection[str] = ()
    """What Mother overrules of the map."""

    def __post_init__(self) -> None:
        weapon = self.arm.weapon
        self.shot = (self.shot or weapon.shots[0]) if weapon else ""
        self.piercing &= bool(weapon and weapon.ammunition == VARIABLE)
        self.is_disk = bool(weapon and weapon.key == "smart-disk")
        self.guided &= self.is_disk
        self.others = [each for each in self.others if each is not self.target]
        if self.others and not _spreads(self.arm):
            raise Invalid(Fault("others", f"{self.arm.name} hits one target."))
        self.weapon = str(self.arm.thing.held.id) if self.arm.thing else ""
        if self.scene.ruling_map:
            self._read_the_map()

    def _read_the_map(self) -> None:
        """Take the distance, and who else is caught, from the map. Refuse what is out of reach."""
        scene = self.scene
        who = self.who
        arm = self.arm
        if RANGE not in self.ignored:
            self.distance = on_the_map.feet_between(scene, who, self.target) or 0
        problem = scene.reach_problem(who, self.target, None, self.ignored)
        if self.distance > arm.mode.range:
            problem = (
                f"{self.target} is {self.distance} ft away, and this reaches {arm.mode.range} ft."
            )
        if problem:
            raise Invalid(Fault("target", problem))
        if _spreads(arm) and BLAST not in self.ignored:
            caught = on_the_map.caught_with(scene, who, arm, self.target)
            known = [self.target, *self.others]
            self.others = [*self.others, *(each for each in caught if each not in known)]

    def distance_to(self, target: Combatant) -> int:
        """Return the feet to one of its targets. A blast counts none as beyond the range."""
        on_map = (
            None if RANGE in self.ignored else on_the_map.feet_between(self.scene, self.who, target)
        )
        return self.distance if on_map is None else min(on_map, self.arm.mode.range)

    @property
    def placing(self) -> list[str]:
        """What the map says of this attack, in short phrases. It names nobody who is hidden."""
        if not self.scene.ruling_map:
            return []
        said = [f"{self.distance} ft of {self.arm.mode.range} ft"]
        if _spreads(self.arm):
            caught = [*filter(self.scene.sees, self.others)]
            said.append(f"It also catches {listed(caught) if caught else 'nobody'}")
        return said

    @property
    def extra_actions(self) -> int:
        """The actions that it costs beyond the first, for charging, aiming or changing weapons."""
        weapon = self.arm.weapon
        in_hand = self.who.memory.get(IN_HAND, self.weapon)
        is_steadied = bool(weapon and self.shot == BURST and not weapon.capacity)
        is_swapped = bool(self.weapon and in_hand != self.weapon)
        charge = EXTRA_ACTIONS_BY_MODE.get(self.arm.mode.name, 0)
        return charge + [self.piercing, self.guided, is_steadied, is_swapped].count(True)

    def against(self, target: Combatant) -> Attack:
        """Return the roll to hit this target."""
        scene = self.scene
        who = self.who
        is_guided = self.guided or (self.is_disk and who.marked(GUIDED))
        points = _after_concealment(
            scene, target, scene.ability_points(who, "accuracy", 2 if is_guided else 1)
        )
        return Attack(
            scene.sheet(who),
            self.arm,
            scene.area(target),
            self.distance_to(target),
            points.plus(("Modifier", self.modifier)),
            self.shot,
            scene.enemy(target),
            self.pinpoint,
            self.piercing,
            locked_on=who.marked(LOCK) == target.id,
            first_strike=not target.marked(TARGETED),
            is_humanoid=scene.is_in_group(who, "Humans", "Predators", "Synthetics"),
        )

    def fire(self) -> None:
        """Pay for the attack, roll it, and apply it to each target that it hits.

        A blast or a cone is one roll, against each target's own number and cloak (H8).
        """
        scene = self.scene
        who = self.who
        arm = self.arm
        aimed = [(each, self.against(each)) for each in (self.target, *self.others)]
        first = aimed[0][1]
        dice = scene.dice(who, "attack")
        scene.spend_actions(who, self.extra_actions)
        if self.weapon:
            who.memory[IN_HAND] = self.weapon
        how = f" ({self.shot})" if first.rounds > 1 else ""
        said = f"{who} attacks {self.target} with {arm.name}{how}:"
        hatching = eggs.attacked_by(scene, who, (each for each, _ in aimed))
        if first.can_jam and dice(10) == 1:
            scene.say(f"{said} it jams, and no round is spent.", self.target, passed=False)
        else:
            hit, story, beats = first.attempt.roll(dice)
            scene.say(f"{said} {story} A {'hit' if hit else 'miss'}.", self.target, passed=hit)
            self._use_up_shot(first.rounds)
            for each, attack in aimed:
                each.marks |= {TARGETED: 1, f"distance:{who.id}": attack.distance}
                who.marks[f"distance:{each.id}"] = attack.distance
                reached = beats + attack.points.value - first.points.value if beats else 0
                if each not in hatching and reached >= attack.to_hit.value:
                    self._apply_hit(each, attack)
        for each in hatching:
            eggs.hatch(scene, each)

    def _use_up_shot(self, rounds: int) -> None:
        """Use up the rounds, the throw and the bonuses that this attack took."""
        scene = self.scene
        who = self.who
        arm = self.arm
        scene.count_roll(who)
        who.marks[ATTACKED] = 1
        if self.guided:
            who.mark(GUIDED)
        if arm.weapon and (arm.mode.name == "thrown" or self.is_disk):
            who.mark(THROWN + arm.weapon.key)
        if arm.rounds is not None and arm.thing and arm.weapon:
            scene.add_wear(who, arm.thing, arm.weapon.key, rounds)

    def _apply_hit(self, target: Combatant, attack: Attack) -> None:
        """Deal a hit's damage, and any condition that the creature or the weapon adds."""
        scene = self.scene
        who = self.who
        arm = self.arm
        species = who.stats.get("enemy", "")
        if arm is SPRAY and target.stats.get("enemy") == species:
            return
        if species.endswith("facehugger") and _can_be_hugged(scene, target):
            self._apply_facehug(target)
        elif arm.mode.damage:
            damage = attack.roll_past_natural_armor(scene.dice(who, "damage"))
            bypass = species == "harvester"
            who.mark(
                DREW_BLOOD,
                taking_damage.deal_from_attack(scene, target, damage, arm.damage_type, bypass),
            )
        creature_attacks.apply_hit_effect(scene, who, target, arm)
        rider = CONDITION_BY_WEAPON.get(arm.weapon.rule) if arm.weapon else None
        is_immune = (
            target.stats.get("enemy") == "sand-louse"
            and rider == CONDITION_BY_WEAPON["shock-grenades"]
        )
        if rider and scene.can_act(target) and not (is_immune or scene.turret(target)):
            scene.add_condition(target, *rider)
            scene.say(f"{target} is {rider[0]}.", target)

    def _apply_facehug(self, target: Combatant) -> None:
        """Cost the target half its endurance.

        The Facehugger drops after two hits, or with its victim.
        """
        scene = self.scene
        who = self.who
        half = Explained.of(("half its endurance:", ceil(scene.life(target).maximum / 2)))
        taking_damage.deal(scene, target, half, PHYSICAL)
        who.mark("hugs")
        if who.marked("hugs") >= 2 or not scene.can_act(target):
            taking_damage.drop_to(scene, who, 0)


def _after_concealment(scene: BaseFight, target: Combatant, points: Explained) -> Explained:
    """Return the Accuracy that is left after a predator's cloak or a Rock Chameleon's skin."""
    enemy = scene.enemy(target)
    life = scene.life(target)
    is_unhurt = life.current == life.maximum
    if enemy and enemy.key == "rock-chameleon" and is_unhurt:
        return points.brought_to(max(1, points.value // 2), "Hard to see")
    if not (enemy and enemy.group == "Predators"):
        return points
    is_unblooded = not target.marked(DREW_BLOOD)
    if is_unhurt and is_unblooded:
        return points.brought_to(max(1, points.value // 4), "Hard to see")
    return points.halved("Hard to see") if is_unhurt or is_unblooded else points


def _can_be_hugged(scene: BaseFight, target: Combatant) -> bool:
    """Return whether a Facehugger's special hit works on this target."""
    is_proof = scene.is_in_group(target, "Synthetics", "Xenomorphs", "Equipment")
    return not (is_proof or scene.sheet(target).kit.exo_suit)
