"""Making an attack: the questions, the roll and the damage."""

from dataclasses import replace
from typing import Any

from rules.explained import Explained
from rules.fights.lineup import options_for
from rules.fights.moves import (
    Choice,
    Move,
    Option,
    Several,
    Tick,
    ask_modifier,
    asks_among,
    options_from,
)
from rules.fights.state import Combatant
from rules.machinations.combat import (
    ammunition,
    criticals,
    harm,
    manoeuvres,
    pace,
    reminders,
    sight,
    supercharge,
)
from rules.machinations.combat.aim import ANGLES, FOE, IN_HAND, Aim, arms, is_covered, tangled_with
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.harm import Hit
from rules.machinations.combat.manoeuvres import HARMLESS, MANOEUVRES, SHOCKED
from rules.machinations.content.stats import Save, Stat
from rules.machinations.equipment.finished_items import DAMAGE_DICE
from rules.machinations.equipment.kit import Roll
from rules.machinations.rolls.sheet_rolls import thrown


def move(scene: Arena, who: Combatant) -> Move:
    held = [*arms(scene, who)]
    targets = scene.targets(who)
    ranks = scene.profile(who).ranks
    allowed = {
        "double": any(arm.strike.picks("double") for arm in held),
        "electroshock": scene.profile(who).traits["electroshock"] and not who.marked(SHOCKED),
        "engulf": scene.profile(who).traits["engulf"],
    }
    tricks = [Option("", "A plain attack", "")] + [
        Option(key, f"{each.name} ({manoeuvres.bonus(key, ranks[key]):+}): {each.effect}", key)
        for key, each in sorted(MANOEUVRES.items(), key=lambda each: -ranks[each[0]])
        if allowed.get(key, True)
    ]
    cover = [
        Option("", "No", 0),
        *(Option(f"d{n}", f"Yes, worth d{n}", n) for n in DAMAGE_DICE[:-1]),
    ]
    weapons = [Option(arm.key, str(arm), arm) for arm in held]
    is_plain = not (any(map(ranks.get, MANOEUVRES)) or allowed["electroshock"] or allowed["engulf"])
    is_person = not scene.profile(who).craft
    modes = {kind: kind.title() for arm in held for kind in arm.strike.modes}
    selector = options_from({"": "Its first mode"} | modes)
    asks = asks_among(
        Choice("arm", "With", weapons, sticky=True),
        scene.ask_for_one("target", "Target", targets, sticky=True),
        modes and Choice("mode", "Damage Selector", selector, sticky=True, follows="arm"),
        sight.depends_on_range(scene, who) and Tick("near", "Within 15 m, where senses reach"),
        is_person and Choice("manoeuvre", "Manoeuvre", tricks, rare=is_plain),
        ask_modifier(rare=True),
        is_person and Choice("angle", "Angle", options_from(ANGLES), rare=True),
        any(map(is_covered, targets))
        and Choice("through", "Shoot through cover", cover, rare=True),
        any(tangled_with(scene, who, each) for each in targets)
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

    def do(**answers: Any) -> None:
        planned = Attack(scene, who, **answers)
        pace.count_attack(scene, who, planned.manoeuvre)
        planned.make()

    return Move(
        "attack",
        "Attack",
        do,
        asks,
        cost=1,
        outlook=lambda **answers: Aim(scene, who, **answers).outlook(),
        urgent=True,
    )


class Attack(Aim):
    def make(self) -> None:
        scene = self.scene
        who = self.who
        strike = self.strike
        scene.spend_actions(who, self.needs_drawing)
        who.memory |= {IN_HAND: self.weapon} if self.weapon else {}
        ammunition.fire(scene, who, self.arm.owner, strike, self.overload, self.is_doomed)
        if self.is_supercharged:
            supercharge.discharge(self.arm.owner, strike)
        if self.manoeuvre == "double-weapon" and self.off_hand:
            ammunition.fire(scene, who, self.arm.owner, self.off_hand, False)
        if strike.scale and scene.is_up(who):
            self.arm.owner.marks[f"manned:{self.arm.key}"] = who.id
        if "once per encounter" in strike.note or strike.name == "Dart":
            who.mark(f"used:{strike.name}")
        who.mark(SHOCKED, self.manoeuvre == "electroshock")
        struck = [self.target, *([] if strike.picks("explosive") else self.others)]
        struck += [self.target] * (self.trick.blows - len(struck))
        extra_dice = strike.picks("autofire") + self.trick.blows - len(struck)
        for target in struck:
            if not scene.fate(target):
                self._swing(target, extra_dice if target is self.target else 0)
        who.mark(FOE, (0 if strike.ranged else self.target.id) - who.marked(FOE))
        scene.remove_conditions(
            who, "aiming", "biding-time", *() if self.its.craft else ["bonus-to-attack"]
        )

    def _swing(self, target: Combatant, extra_dice: int) -> None:
        scene = self.scene
        who = self.who
        its = self.scene.profile(target)
        if self.cannot_miss(target):
            scene.say(f"{who} hits the engulfed {target} with {self.strike.name}.", target)
            self._land(target, scene.is_helpless(target), extra_dice)
            return
        is_unaware = self.is_unaware
        if is_unaware and its.ranks["neck-hairs"]:
            is_unaware = not scene.manages(target, "neck-hairs")
        check = self.check(target, is_unaware)
        is_helpless = scene.is_helpless(target)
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
        scene.remove_conditions(target, *() if its.craft else ["bonus-to-defence"])
        if hit:
            self._land(friend or target, is_critical, extra_dice)

    def _land(self, target: Combatant, is_critical: bool, extra_dice: int) -> None:
        scene = self.scene
        strike = self.strike
        lost = 0
        shield = "missile-shield" if strike.ranged else "melee-shield"
        if strike.base == "healing-gun":
            harm.heal(
                scene, target, thrown(Roll(strike.damage.dice), scene.dice(self.who, "healing"))
            )
            return
        if target.has(shield) and strike.scale <= scene.profile(target).scale:
            scene.say_openly(
                target, f"{target}’s {scene.condition_name(shield).lower()} turns it aside."
            )
            return
        hit = Hit(
            Explained(),
            strike.types,
            strike.scale,
            close=not strike.ranged,
            defeats=strike.picks("armour-defeating"),
            skips=999 if strike.base == "force-blade" else self.manoeuvre == "chink",
            cover=self.through * is_covered(target) * strike.ranged,
        )
        if self.manoeuvre not in HARMLESS:
            damage = self._damage(target, is_critical, extra_dice)
            blow = replace(hit, damage=damage, area=bool(strike.picks("explosive")))
            lost = harm.strike(scene, target, blow)
            if (host := manoeuvres.engulfer(scene, target)) and host is not self.who:
                harm.strike(scene, host, blow)
        if lost and is_critical and scene.profile(target).craft and not scene.fate(target):
            criticals.roll(scene, target)
        if not scene.seat.is_gm and target.hostile:
            scene.remind(target, reminders.about(scene, target, reminders.WHEN_ATTACKED))
        manoeuvres.follow_through(scene, self.who, target, self.manoeuvre, strike, lost)
        if strike.picks("explosive"):
            self._explode(replace(hit, area=True, cover=0, skips=0))

    def _damage(self, target: Combatant, is_critical: bool, extra_dice: int) -> Explained:
        scene = self.scene
        who = self.who
        ranks = self.its.ranks
        roll = (lambda sides: sides) if scene.is_helpless(target) else scene.dice(who, "damage")
        rolled = [self.strike.damage] * (1 + extra_dice)
        if self.manoeuvre == "double-weapon" and self.off_hand:
            rolled.append(self.off_hand.damage)
        damage = max((thrown(each, roll) for each in rolled), key=lambda each: each.value)
        ambush = ranks["ambush"] * bool(self.angle)
        damage = damage.plus(
            (self.trick.name, self.trick.damage),
            self.grappling(target, Stat.CLOSE_DAMAGE),
            ("Sneak Attack", ranks["sneak-attack"] * (self.angle in ("behind", "unseen"))),
            (f"Ambush {ambush}d6", sum(roll(6) for _ in range(ambush))),
            ("Bonus", self.arm.owner.has("bonus-to-damage")),
        ).at_least(0)
        scene.remove_conditions(who, *() if self.its.craft else ["bonus-to-damage"])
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
