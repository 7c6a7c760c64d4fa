"""An attack before it is rolled: what there is to use, what it needs to hit, and the odds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.fights.moves import Outlook
from rules.fights.state import Combatant
from rules.machinations.checks import AttackCheck
from rules.machinations.combat import criticals, manoeuvres, pace, reminders, sight, supercharge
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.manoeuvres import MANOEUVRES, PLAIN
from rules.machinations.combat.states import HELD_BY, POSITIONS, ZEN, ZEN_ATTACK
from rules.machinations.content.stats import Stat
from rules.machinations.equipment.kit import Strike
from rules.wording import listed

BASIC_DEFENCE = 12
EFFORT = (0, 1, 3)
"""The bonus for spending so many actions on aiming, or on defending."""
ANGLES = {
    "": "Face to face",
    "flank": "From the flank",
    "behind": "From behind",
    "unseen": "By surprise",
}
APPLIED = ("Sneak Attack", "Blinded", "grappl")
"""An attack applies the situational bonuses with these words itself, and so lists no reminder."""
FOE = "foe"
IN_HAND = "in hand"
"""Whom it last struck at close quarters, and the weapon that it last used."""


class Arm(NamedTuple):
    key: str
    strike: Strike
    owner: Combatant
    """Whoever attacks, or the craft that it is aboard."""

    def __str__(self) -> str:
        strike = self.strike
        scale = f" at Scale {strike.scale}" * bool(strike.scale)
        return f"{strike.name} ({strike.damage}{scale})"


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


def is_covered(who: Combatant) -> bool:
    return any(map(who.has, POSITIONS[1:]))


def engaged_with(scene: Arena, who: Combatant) -> list[Combatant]:
    near = (each for each in scene if each.marked(FOE) == who.id or who.marked(FOE) == each.id)
    return [each for each in near if not (scene.fate(each) or scene.is_down(each))]


def tangled_with(scene: Arena, who: Combatant, target: Combatant) -> list[Combatant]:
    return [c for c in engaged_with(scene, target) if c is not who and not scene.is_hidden(c)]


@dataclass
class Aim:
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
    mode: str = ""
    """The damage type that a Damage Selector is set to."""
    near: bool = False

    def __post_init__(self) -> None:
        self.strike, self.its = self.arm.strike, self.scene.profile(self.who)
        self.is_supercharged = supercharge.is_ready(self.scene, self.arm.owner, self.strike)
        self.is_doomed = self.is_supercharged and supercharge.is_doomed(self.arm.owner, self.strike)
        if self.is_supercharged:
            self.strike = supercharge.doubled(self.strike)
        if self.mode and self.strike.modes:
            self.strike = replace(self.strike, types=(self.mode,))
        self.trick = MANOEUVRES.get(self.manoeuvre, PLAIN)
        self.others = [each for each in self.others if each is not self.target]
        if self.target.has("surprised"):
            self.angle = "unseen"
        elif self.strike.base == "warp-dagger" and self.angle != "unseen":
            self.angle = "behind"
        self.is_unaware = self.angle == "unseen"
        if fault := next(self._faults(), None):
            raise Invalid(fault)

    def _faults(self) -> Iterator[Fault]:
        strike = self.strike
        trick = self.trick
        if trick.ranged not in (None, strike.ranged):
            needed = "ranged" if trick.ranged else "close"
            yield Fault("manoeuvre", f"{trick.name} takes a {needed} attack.")
        if self.manoeuvre == "bleeding-cut" and not strike.is_blade:
            blunt = f"{strike.name} does {listed(strike.types)} damage"
            yield Fault("manoeuvre", f"Bleeding Cut takes a blade, or claws. {blunt}.")
        has_hailed = self.who.marked(pace.HAILED) and self.scene.is_up(self.who)
        if self.manoeuvre == "hail-of-bullets" and has_hailed:
            yield Fault("manoeuvre", "Hail of Bullets adds its shot only once a turn.")
        if strike.modes and strike.types[0] not in strike.modes:
            yield Fault("mode", f"The modes of {strike.name} are {listed(strike.modes)}.")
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
        held = (arm for arm in arms(self.scene, self.who) if arm.owner is self.arm.owner)
        others = (arm.strike for arm in held if arm.key != self.arm.key)
        alike = [each for each in others if each.ranged == self.strike.ranged and not each.natural]
        return max(alike, key=lambda each: each.damage.dice[0][1], default=None)

    @property
    def weapon(self) -> str:
        """The item that a character has to be holding, if any."""
        held = self.scene.roster.items.get(self.strike.item)
        return str(held.id) if held and held.goods["kind"] not in ("armour", "cybernetic") else ""

    @property
    def kinds(self) -> str:
        return "/".join(self.strike.types)

    @property
    def scaling(self) -> str:
        gap = self.strike.scale - self.scene.profile(self.target).scale
        return f", {'×' if gap > 0 else '÷'}{abs(gap)} for Scale" * (abs(gap) > 1)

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
        armed = reminders.WHEN_ARMED if self.strike.goods and not self.strike.ranged else ()
        mine = [
            *(
                each
                for each in self.scene.situational(self.who, *stats)
                if not any(word in each for word in APPLIED)
            ),
            *reminders.about(self.scene, self.who, [*reminders.WHEN_ATTACKING, *armed, *dark]),
        ]
        if (goods := self.strike.goods) and goods.kind == "exotech":
            mine.append(f"{self.strike.name}. {goods.ware.summary}")
        theirs = reminders.about(self.scene, self.target, reminders.WHEN_ATTACKED)
        return {self.who.id: mine, self.target.id: theirs}

    def cannot_miss(self, target: Combatant) -> bool:
        is_bare = self.strike.natural and not (self.strike.ranged or self.manoeuvre)
        return is_bare and manoeuvres.engulfer(self.scene, target) is self.who

    def grappling(self, target: Combatant, stat: Stat) -> tuple[str, int]:
        """What tentacles, say, add to seizing the target, or to a bare attack on one it holds."""
        is_bare = self.strike.natural and not self.strike.ranged
        is_held = target.has("held") and target.marked(HELD_BY) == self.who.id
        applies = self.manoeuvre == "wrestle" or (is_bare and is_held)
        return "Grappling", self.scene.edge(self.who, stat, "grappl") if applies else 0

    def in_the_way(self, target: Combatant) -> Combatant | None:
        is_risky = self.strike.ranged and not self.clear
        return next(iter(tangled_with(self.scene, self.who, target)), None) if is_risky else None

    def to_hit(self, target: Combatant) -> Explained:
        scene = self.scene
        who = self.who
        ranged = self.strike.ranged
        stat = Stat.RANGED_ATTACK if ranged else Stat.CLOSE_ATTACK
        patience = self.its.ranks["snipe" if ranged else "ready-blow"]
        pack = [
            c for c in engaged_with(scene, target) if c.marked(FOE) == target.id and c is not who
        ]
        assert self.strike.attack
        return self.strike.attack.plus(
            *scene.adjustments(who, stat),
            *(scene.adjustments(self.arm.owner, stat) if self.arm.owner is not who else ()),
            ("Moment of Zen", who.has(ZEN) and who.marked(ZEN_ATTACK)),
            ("Aim", EFFORT[min(2, who.has("aiming"))]),
            ("Snipe" if ranged else "Ready Blow", min(patience, who.has("biding-time"))),
            (self.trick.name, manoeuvres.bonus(self.manoeuvre, self.its.ranks[self.manoeuvre])),
            sight.penalty(scene, who, target, is_near=self.near or not ranged),
            self.grappling(target, Stat.CLOSE_ATTACK),
            ("Flank or rear", bool(self.angle and not ranged)),
            ("Ganging up", 0 if ranged else min(4, len(pack))),
            ("Colony", scene.strain(who)),
            ("Modifier", self.modifier),
        )

    def defence(self, target: Combatant, is_unaware: bool) -> Explained:
        scene = self.scene
        ranged = self.strike.ranged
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
        if self.cannot_miss(target):
            return Fraction(1)
        check = self.check(target, is_unaware)
        return replace(check, bonus=check.bonus - 5 * bool(self.in_the_way(target))).odds

    def outlook(self) -> Outlook:
        scene = self.scene
        target = self.target
        totals = [("To hit", self.to_hit(self.target))]
        odds = self.odds(target, self.is_unaware)
        if self.is_unaware:
            warned = scene.skill_check(target, "neck-hairs").odds
            odds = warned * self.odds(target, False) + (1 - warned) * odds
        totals.append(("Their Defence", self.defence(target, self.is_unaware)))
        notes = [
            self.manoeuvre not in manoeuvres.HARMLESS
            and f"Damage {self.strike.damage} {self.kinds}{self.scaling}, before armour.",
            scene.is_helpless(target)
            and f"{target} is helpless: any hit does double the most it can.",
            (friend := self.in_the_way(target))
            and f"A hit by less than 6 strikes {friend} instead.",
            manoeuvres.engulfer(scene, target) not in (None, self.who)
            and f"A hit also strikes whatever has engulfed {target}.",
            self.is_doomed and f"{self.strike.name} burns out after this shot.",
            self.needs_drawing and "Changing weapons costs one more action.",
            *scene.readable_reminders(self.reminders),
        ]
        return Outlook(odds, totals, [note for note in notes if note])
