"""An attack, from the choice of weapon to the damage that it does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.fights.moves import Choice, Move, Option, Outlook, Several, Tick, modifier, named, only
from rules.fights.scene import options_for
from rules.fights.state import Combatant
from rules.machinations.checks import AttackCheck
from rules.machinations.combat import ammunition, criticals, harm, manoeuvres, reminders
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.harm import Hit
from rules.machinations.combat.manoeuvres import MANOEUVRES, PLAIN
from rules.machinations.combat.states import POSITIONS
from rules.machinations.finished import DAMAGE_DICE
from rules.machinations.kit import Roll, Strike
from rules.machinations.rolls import thrown
from rules.machinations.stats import Save, Stat

BASIC_DEFENCE = 12
EFFORT = (0, 1, 3)
"""The bonus for spending so many actions on aiming, or on defending."""
ANGLES = {"": "Face to face", "flank": "From the flank", "behind": "From behind, or unseen"}
FOE, IN_HAND = "foe", "in hand"
"""Whom it last struck at close quarters, and the weapon that it last used."""


class Arm(NamedTuple):
    key: str
    strike: Strike
    owner: Combatant
    """Whoever attacks, or the craft that it is aboard."""


def arms(scene: Arena, who: Combatant) -> Iterator[Arm]:
    if (craft := scene.get(who.aboard)) and (sheet := scene.profile(craft).craft):
        own = scene.profile(who).totals[Stat.RANGED_ATTACK]
        for at, gun in enumerate(sheet.strikes if criticals.has_power(scene, craft) else ()):
            if gun.attack and craft.marked(f"manned:gun-{at}") in (0, who.id):
                yield Arm(f"gun-{at}", replace(gun, attack=gun.attack.plus(("Gunner", own))), craft)
    strikes = [(str(at), each) for at, each in enumerate(scene.profile(who).strikes)]
    for key, strike in sorted(strikes, key=lambda each: each[1].natural):
        if strike.attack and not (who.marked(f"used:{strike.name}") or who.marked(f"manned:{key}")):
            yield Arm(key, strike, who)


def move(scene: Arena, who: Combatant) -> Move:
    held, targets, ranks = [*arms(scene, who)], scene.targets(who), scene.profile(who).ranks
    tricks = [Option("", "A plain attack", "")] + [
        Option(key, f"{each.name} ({manoeuvres.bonus(key, ranks[key]):+}): {each.effect}", key)
        for key, each in sorted(MANOEUVRES.items(), key=lambda each: -ranks[each[0]])
        if key != "double" or any(arm.strike.picks(key) for arm in held)
    ]
    cover = [
        Option("", "No", 0),
        *(Option(f"d{n}", f"Yes, worth d{n}", n) for n in DAMAGE_DICE[:-1]),
    ]
    weapons = [Option(a.key, f"{a.strike.name} ({a.strike.damage})", a) for a in held]
    is_person = not scene.profile(who).craft
    asks = only(
        Choice("arm", "With", weapons, sticky=True),
        scene.one("target", "Target", targets, sticky=True),
        is_person
        and Choice("manoeuvre", "Manoeuvre", tricks, rare=not any(map(ranks.get, MANOEUVRES))),
        modifier(rare=True),
        is_person and Choice("angle", "Angle", named(ANGLES), rare=True),
        any(map(_cover_of, targets)) and Choice("through", "Shoot through cover", cover, rare=True),
        any(_tangled_with(scene, who, each) for each in targets)
        and Tick("clear", "A clear shot, despite the melee", rare=True),
        any(arm.strike.picks("overload") for arm in held)
        and Tick("overload", "Overload it", rare=True),
        len(targets) > 1
        and Several(
            "others",
            "Further targets",
            options_for(targets),
            help="For a second blow, Autofire or a blast.",
            rare=True,
        ),
    )
    return Move(
        "attack",
        "Attack",
        lambda **answers: Attack(scene, who, **answers).make(),
        asks,
        cost=1,
        outlook=partial(_outlook, scene, who),
        urgent=True,
    )


def _outlook(scene: Arena, who: Combatant, **answers: Any) -> Outlook:
    attack = Attack(scene, who, **answers)
    target, totals = attack.target, [("To hit", attack.to_hit(attack.target))]
    odds = attack.odds(target, attack.is_unaware)
    if attack.is_unaware:
        warned = scene.skill_check(target, "neck-hairs").odds
        odds = warned * attack.odds(target, False) + (1 - warned) * odds
    totals.append(("Their Defence", attack.defence(target, attack.is_unaware)))
    notes = [
        f"Damage {attack.strike.damage}, before armour.",
        scene.is_helpless(target) and f"{target} is helpless: any hit does double the most it can.",
        (friend := attack.in_the_way(target)) and f"A hit by less than 6 strikes {friend} instead.",
        attack.needs_drawing and "Changing weapons costs one more action.",
        *scene.cautions(attack.reminders),
    ]
    return Outlook(odds, totals, [note for note in notes if note])


def _cover_of(who: Combatant) -> bool:
    return any(map(who.has, POSITIONS[1:]))


def engaged_with(scene: Arena, who: Combatant) -> list[Combatant]:
    near = (each for each in scene if each.marked(FOE) == who.id or who.marked(FOE) == each.id)
    return [each for each in near if not (scene.fate(each) or scene.is_down(each))]


def _tangled_with(scene: Arena, who: Combatant, target: Combatant) -> list[Combatant]:
    return [c for c in engaged_with(scene, target) if c is not who and not scene.is_hidden(c)]


@dataclass
class Attack:
    scene: Arena
    who: Combatant
    arm: Arm
    target: Combatant
    manoeuvre: str = ""
    modifier: int = 0
    angle: str = ""
    through: int = 0
    clear: bool = False
    overload: bool = False
    others: Sequence[Combatant] = ()

    def __post_init__(self) -> None:
        self.strike, self.its = self.arm.strike, self.scene.profile(self.who)
        self.trick = MANOEUVRES.get(self.manoeuvre, PLAIN)
        self.others = [each for each in self.others if each is not self.target]
        if self.target.has("surprised") or self.strike.base == "warp-dagger":
            self.angle = "behind"
        self.is_unaware = bool(self.target.has("surprised"))
        if fault := next(self._faults(), None):
            raise Invalid(fault)

    def _faults(self) -> Iterator[Fault]:
        strike, trick = self.strike, self.trick
        if trick.ranged not in (None, strike.ranged):
            needed = "ranged" if trick.ranged else "close"
            yield Fault("manoeuvre", f"{trick.name} takes a {needed} attack.")
        if self.manoeuvre == "double" and not strike.picks("double"):
            yield Fault("manoeuvre", f"{strike.name} is not a Double weapon.")
        if self.manoeuvre == "double-weapon" and not self.off_hand:
            yield Fault("manoeuvre", "Double-Weapon takes a second weapon of the same sort.")
        if self.overload and not strike.picks("overload"):
            yield Fault("overload", f"{strike.name} cannot be overloaded.")
        most = trick.blows - 1 + strike.picks("autofire")
        if len(self.others) > most and not strike.picks("explosive"):
            yield Fault("others", f"This attack can take on {most or 'no'} more.")

    @property
    def off_hand(self) -> Strike | None:
        others = (arm.strike for arm in arms(self.scene, self.who) if arm.key != self.arm.key)
        alike = [each for each in others if each.ranged == self.strike.ranged and not each.natural]
        return max(alike, key=lambda each: each.damage.dice[0][1], default=None)

    @property
    def weapon(self) -> str:
        """The item that a character has to be holding, if any."""
        is_own = self.who.character and self.arm.owner is self.who
        held = ammunition.item_of(self.scene, self.who, self.strike) if is_own else None
        return str(held.id) if held and held.goods["kind"] not in ("armour", "cybernetic") else ""

    @property
    def needs_drawing(self) -> bool:
        is_other = self.weapon and self.who.memory.get(IN_HAND, self.weapon) != self.weapon
        return bool(is_other) and self.manoeuvre != "double-weapon"

    @property
    def reminders(self) -> dict[int, list[str]]:
        stats = (
            (Stat.RANGED_ATTACK,) if self.strike.ranged else (Stat.CLOSE_ATTACK, Stat.CLOSE_DAMAGE)
        )
        dark = reminders.IN_THE_DARK if self.scene.state.notes.get("visibility") else ()
        mine = [
            *self.its.situational(*stats),
            *reminders.about(self.its, [*reminders.WHEN_ATTACKING, *dark]),
        ]
        if (goods := self.strike.goods) and goods.kind == "exotech":
            mine.append(f"{self.strike.name}. {goods.ware.summary}")
        theirs = reminders.about(self.scene.profile(self.target), reminders.WHEN_ATTACKED)
        return {self.who.id: mine, self.target.id: theirs}

    def in_the_way(self, target: Combatant) -> Combatant | None:
        is_risky = self.strike.ranged and not self.clear
        return next(iter(_tangled_with(self.scene, self.who, target)), None) if is_risky else None

    def to_hit(self, target: Combatant) -> Explained:
        scene, who, ranged = self.scene, self.who, self.strike.ranged
        stat = Stat.RANGED_ATTACK if ranged else Stat.CLOSE_ATTACK
        patience = self.its.ranks["snipe" if ranged else "ready-blow"]
        pack = [
            c for c in engaged_with(scene, target) if c.marked(FOE) == target.id and c is not who
        ]
        is_unseen = bool(target.has("invisible") and not target.has("shorted-out"))
        murk = min(scene.state.notes.get("visibility", 0), -5 * is_unseen)
        assert self.strike.attack
        return self.strike.attack.plus(
            *scene.adjustments(who, stat),
            *(scene.adjustments(self.arm.owner, stat) if self.arm.owner is not who else ()),
            ("Aim", EFFORT[min(2, who.has("aiming"))]),
            ("Snipe" if ranged else "Ready Blow", min(patience, who.has("biding-time"))),
            (self.trick.name, manoeuvres.bonus(self.manoeuvre, self.its.ranks[self.manoeuvre])),
            ("Visibility", 0 if who.has("blind") else murk),
            ("Flank or rear", bool(self.angle and not ranged)),
            ("Ganging up", 0 if ranged else min(4, len(pack))),
            ("Colony", scene.strain(who)),
            ("Modifier", self.modifier),
        )

    def defence(self, target: Combatant, is_unaware: bool) -> Explained:
        scene, ranged = self.scene, self.strike.ranged
        stat = Stat.RANGED_DEFENCE if ranged else Stat.CLOSE_DEFENCE
        base, *others = scene.total(target, stat).parts
        total = Explained.of(base)
        if target.has("tripped") or is_unaware:
            total = total.brought_to(min(BASIC_DEFENCE, base.value), "Off guard")
        if self.through and ranged:
            others = [part._replace(value=1) if "cover" in part.label else part for part in others]
        return total.plus(*others, ("Defending", EFFORT[min(2, target.has("defending"))]))

    def check(self, target: Combatant, is_unaware: bool) -> AttackCheck:
        defence = -999 if self.scene.is_helpless(target) else self.defence(target, is_unaware).value
        return AttackCheck(self.to_hit(target).value, defence)

    def odds(self, target: Combatant, is_unaware: bool) -> Fraction:
        check = self.check(target, is_unaware)
        return replace(check, bonus=check.bonus - 5 * bool(self.in_the_way(target))).odds

    def make(self) -> None:
        scene, who, strike = self.scene, self.who, self.strike
        scene.pay(who, self.needs_drawing)
        who.memory |= {IN_HAND: self.weapon} if self.weapon else {}
        ammunition.fire(scene, who, self.arm.owner, strike, self.overload)
        if strike.scale and scene.is_up(who):
            self.arm.owner.marks[f"manned:{self.arm.key}"] = who.id
        if "once per encounter" in strike.note or strike.name == "Dart":
            who.mark(f"used:{strike.name}")
        struck = [self.target, *([] if strike.picks("explosive") else self.others)]
        struck += [self.target] * (self.trick.blows - len(struck))
        extra_dice = strike.picks("autofire") + self.trick.blows - len(struck)
        for target in struck:
            if not scene.fate(target):
                self._swing(target, extra_dice if target is self.target else 0)
        who.mark(FOE, (0 if strike.ranged else self.target.id) - who.marked(FOE))
        scene.lift(who, "aiming", "biding-time", *() if self.its.craft else ["bonus-to-attack"])

    def _swing(self, target: Combatant, extra_dice: int) -> None:
        scene, who, its = self.scene, self.who, self.scene.profile(target)
        is_unaware = bool(target.has("surprised"))
        if is_unaware and its.ranks["neck-hairs"]:
            is_unaware = not scene.manages(target, "neck-hairs")
        check, is_helpless = self.check(target, is_unaware), scene.is_helpless(target)
        hit, story, face = check.roll(scene.dice(who, "attack"))
        friend = (
            hit and not replace(check, bonus=check.bonus - 5).hits(face) and self.in_the_way(target)
        )
        is_critical = hit and (face == 20 or is_helpless)
        verdict = (
            f"It strikes {friend}"
            if friend
            else f"A {'critical ' * is_critical}{'hit' if hit else 'miss'}"
        )
        story = f"{face} against the helpless" if is_helpless else story
        how = f" ({self.trick.name})" * bool(self.manoeuvre)
        scene.say(
            f"{who} attacks {target} with {self.strike.name}{how}: {story}. {verdict}.", target
        )
        scene.lift(target, *() if its.craft else ["bonus-to-defence"])
        if hit:
            self._land(friend or target, is_critical, extra_dice)

    def _land(self, target: Combatant, is_critical: bool, extra_dice: int) -> None:
        scene, strike, lost = self.scene, self.strike, 0
        shield = "missile-shield" if strike.ranged else "melee-shield"
        if strike.base == "healing-gun":
            harm.heal(
                scene, target, thrown(Roll(strike.damage.dice), scene.dice(self.who, "healing"))
            )
            return
        if target.has(shield) and strike.scale <= scene.profile(target).scale:
            scene.announce(target, f"{target}’s {scene.name_of(shield).lower()} turns it aside.")
            return
        hit = Hit(
            Explained(),
            strike.types,
            strike.scale,
            close=not strike.ranged,
            defeats=strike.picks("armour-defeating"),
            skips=999 if strike.base == "force-blade" else self.manoeuvre == "chink",
            cover=self.through * _cover_of(target) * strike.ranged,
        )
        if self.manoeuvre != "wrestle":
            damage = self._damage(target, is_critical, extra_dice)
            lost = harm.strike(
                scene, target, replace(hit, damage=damage, area=bool(strike.picks("explosive")))
            )
        if lost and is_critical and scene.profile(target).craft and not scene.fate(target):
            criticals.roll(scene, target)
        manoeuvres.follow_through(scene, self.who, target, self.manoeuvre, strike, lost)
        if strike.picks("explosive"):
            self._explode(replace(hit, area=True, cover=0, skips=0))

    def _damage(self, target: Combatant, is_critical: bool, extra_dice: int) -> Explained:
        scene, who, ranks = self.scene, self.who, self.its.ranks
        roll = (lambda sides: sides) if scene.is_helpless(target) else scene.dice(who, "damage")
        rolled = [self.strike.damage] * (1 + extra_dice)
        if self.manoeuvre == "double-weapon" and self.off_hand:
            rolled.append(self.off_hand.damage)
        damage = max((thrown(each, roll) for each in rolled), key=lambda each: each.value)
        ambush = ranks["ambush"] * bool(self.angle)
        damage = damage.plus(
            (self.trick.name, self.trick.damage),
            ("Sneak Attack", ranks["sneak-attack"] * (self.angle == "behind")),
            (f"Ambush {ambush}d6", sum(roll(6) for _ in range(ambush))),
            ("Bonus", self.arm.owner.has("bonus-to-damage")),
        ).at_least(0)
        scene.lift(who, *() if self.its.craft else ["bonus-to-damage"])
        damage = damage.plus(("Overload", damage.value * self.overload))
        return damage.plus(("Critical", damage.value * is_critical))

    def _explode(self, hit: Hit) -> None:
        sides = max(each for each in (3, *DAMAGE_DICE) if each < self.strike.damage.dice[0][1])
        for each in self.others:
            if not (
                self.scene.fate(each) or self.scene.saves(each, Save.REFLEXES, "against the blast")
            ):
                damage = Explained.of(
                    (f"Blast d{sides}", self.scene.dice(self.who, "blast")(sides))
                )
                harm.strike(self.scene, each, replace(hit, damage=damage))
