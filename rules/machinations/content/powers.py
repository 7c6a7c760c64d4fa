"""The psi powers. A power's level is its price in Power Points and its cost in Psi Points."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from math import ceil
from typing import TypeVar

from rules.catalogue import Catalogue, Entry
from rules.machinations.content import power_effects as do
from rules.machinations.content.effects import Adjust
from rules.machinations.content.power_effects import THE_LEVEL, Affects, Aim, Amount, Range
from rules.machinations.content.stats import Save
from rules.maps.shapes import METRES_A_FOOT
from rules.wording import counted

E = TypeVar("E", bound=do.PowerEffect)
METRES_A_RANK = 2
"""What Distant Mind adds to a power's reach."""


@dataclass(frozen=True)
class Power(Entry):
    """A psi power, whose `effects` befall each target that does not resist it with `save`.

    `figures` words the power's numbers for a caster of the given level, and `reach` works out the
    metres of range or radius that Distant Mind adds to.
    """

    level: int
    save: Save | None = None
    _: KW_ONLY
    figures: Callable[[int], str] | None = None
    reach: Callable[[int], int] | None = None
    effects: Sequence[do.PowerEffect] = ()
    aim: Aim = Aim.SEVERAL
    range: Range = Range.SIGHT
    affects: Affects = Affects.CREATURES
    save_modifier: int = 0
    own_save: Save | None = None
    """What its user has to roll."""
    friends_are_willing: bool = False
    """Whether those on its user's side go without a save."""
    is_spoken: bool = False
    """Whether it has to be heard."""
    on_scenery: str = ""
    """The GM's prompt when it is used on nobody, if it can be."""
    adjusts: Sequence[Adjust] = ()
    """What it does to the totals of whoever it gives the condition that has its own key."""
    phrases: Sequence[str] = ()
    """A homebrew power's effects in words, which its summary may not repeat."""

    def effect(self, kind: type[E]) -> E | None:
        """Return its effect of this kind, if it has one."""
        return next((each for each in self.effects if isinstance(each, kind)), None)

    def metres(self, level: int, distant_mind: int) -> int:
        """Return its range or radius for a caster of this level and rank, or 0 if it has none."""
        return self.reach(level) + METRES_A_RANK * distant_mind if self.reach else 0

    @property
    def damage(self) -> bool:
        """Whether it deals damage, which Ravaging Intellect adds to."""
        slay = self.effect(do.Slay)
        return bool(self.effect(do.Damage) or self.effect(do.Quake) or (slay and slay.most))

    @property
    def heals(self) -> bool:
        """Whether it mends wounds or cures, and so can be used between fights."""
        return any(map(self.effect, (do.Heal, do.Purge, do.Meditate)))

    @property
    def section(self) -> str:
        return f"Level {self.level}"

    @property
    def facts(self) -> list[str]:
        facts = [counted(self.level, "Psi Point")]
        if self.save:
            facts.append(f"{self.save.label} resists")
        if self.damage and not self.phrases:
            facts.append("Deals damage")
        return [*facts, *self.phrases]


def _lasts(turns_per_level: int = 1) -> Callable[[int], str]:
    """Return the `figures` of a power that lasts so many turns a level.

    The book's rounds and turns are the same ten seconds (M27).
    """
    return lambda level: f"Lasts {counted(turns_per_level * level, 'turn')}"


POWERS = Catalogue(
    "Psi powers",
    Power(
        "bearing",
        "Bearing",
        'Bark a single word at someone who can hear you, and they obey it for one turn. "Halt" '
        'works; "die" does not.',
        level=1,
        save=Save.WILL,
        aim=Aim.ONE,
        is_spoken=True,
        effects=[
            do.Give("obeying", Amount(flat=1)),
            do.Prompt("Ask for the word, and have them obey it for a turn."),
        ],
    ),
    Power(
        "beguile",
        "Beguile",
        "For 24 hours, one person finds you thoroughly charming or impressive.",
        level=1,
        save=Save.LOGIC,
        aim=Aim.ONE,
        effects=[do.Charm(), do.Prompt("Play them as smitten or impressed for 24 hours.")],
    ),
    Power(
        "courage",
        "Courage",
        "Your touch ends all effects of fear and adds your level to the target's next save.",
        level=1,
        figures=lambda level: f"+{level} to the next save",
        aim=Aim.ONE,
        range=Range.TOUCH,
        effects=[do.Give("bonus-to-save", count=THE_LEVEL), do.EndFear()],
    ),
    Power(
        "detect-psi",
        "Detect Psi",
        "For one turn, every psionic being or artefact that you can see wears a bright aura.",
        level=1,
        aim=Aim.SELF,
        effects=[do.SensePsi()],
    ),
    Power(
        "glow",
        "Glow",
        "Your hand or head becomes a lamp, lighting a radius of 4 m plus 1 m per level.",
        level=1,
        figures=lambda level: f"Radius {4 + level} m",
        reach=lambda level: 4 + level,
        aim=Aim.SELF,
        effects=[do.Give("glowing")],
    ),
    Power(
        "hold-fast",
        "Hold Fast",
        "A door, box or other container stays locked for 2d6 turns because you say so.",
        level=1,
        aim=Aim.SELF,
        effects=[do.Prompt("Ask what is held shut.", Amount("2d6"), "It holds for {} turns.")],
    ),
    Power(
        "knocking",
        "Knocking",
        "Make a tap, a scrape or a similar noise at any spot up to 10 m away, plus 1 m per level.",
        level=1,
        figures=lambda level: f"Range {10 + level} m",
        reach=lambda level: 10 + level,
        aim=Aim.SELF,
        effects=[do.Prompt("Ask where the noise is made, and say who reacts to it.")],
    ),
    Power(
        "light-heal",
        "Light Heal",
        "Your touch restores 1d6 hit points plus your level.",
        level=1,
        figures=lambda level: f"Heals 1d6+{level}",
        aim=Aim.ONE,
        range=Range.TOUCH,
        affects=Affects.ANYTHING,
        effects=[do.Heal(Amount("1d6", per_level=1))],
    ),
    Power(
        "luck",
        "Luck",
        "Touch someone to give them a pool of 1d6 points plus your level, to spend on nudging "
        "whichever rolls they like.",
        level=1,
        figures=lambda level: f"1d6+{level} points of luck",
        aim=Aim.ONE,
        range=Range.TOUCH,
        effects=[do.Give("luck", count=Amount("1d6", per_level=1))],
    ),
    Power(
        "mind-message",
        "Mind Message",
        "Drop one short sentence into the head of someone you know, however far away they are.",
        level=1,
        aim=Aim.ONE,
        range=Range.ANY,
        effects=[do.Prompt("Ask for the sentence, and pass it on.")],
    ),
    Power(
        "mindbolt",
        "Mindbolt",
        "Throw raw force up to 25 m plus 1 m per level. It deals 1d4 damage per level, shared "
        "among targets as you please.",
        level=1,
        figures=lambda level: f"{level}d4 damage, range {25 + level} m",
        reach=lambda level: 25 + level,
        range=Range.REACH,
        affects=Affects.ANYTHING,
        effects=[do.Damage(Amount(die_per_level=4), is_divided=True)],
    ),
    Power(
        "psychometry",
        "Psychometry",
        "Handle an object to learn roughly what it is for and what it would fetch.",
        level=1,
        aim=Aim.SELF,
        effects=[do.Prompt("Say roughly what the object is for, and what it is worth.")],
    ),
    Power(
        "purify",
        "Purify",
        "Touch one spoiled or poisoned meal and it is safe to eat again.",
        level=1,
        aim=Aim.SELF,
        effects=[do.Prompt("One meal is now safe. Say whether anything had been wrong with it.")],
    ),
    Power(
        "sleep",
        "Sleep",
        "Every creature within 10 m plus 1 m per level nods off for 1d4 turns plus your level. "
        "Those with more Hit Dice than you are immune.",
        level=1,
        save=Save.WILL,
        figures=lambda level: f"Radius {10 + level} m, up to {level} HD, lasts 1d4+{level} turns",
        reach=lambda level: 10 + level,
        aim=Aim.AROUND,
        affects=Affects.NO_STRONGER,
        effects=[do.Give("unconscious", Amount("1d4", per_level=1))],
    ),
    Power(
        "slow-fall",
        "Slow Fall",
        "You, or one person you can see, land unhurt from a drop of up to 20 m plus 2 m per level.",
        level=1,
        figures=lambda level: f"Safe drop of {20 + 2 * level} m",
        aim=Aim.ONE_OR_SELF,
        effects=[do.Give("slow-fall", metres=Amount(flat=20, per_level=2))],
    ),
    Power(
        "spoonbending",
        "Spoonbending",
        "Touch a gun, computer or other intricate device to cause or cure one small, easily mended "
        "fault.",
        level=1,
        aim=Aim.ONE,
        range=Range.TOUCH,
        effects=[do.Jam()],
        on_scenery="Say what small fault the device gains or loses.",
    ),
    Power(
        "telekinetic-shield",
        "Telekinetic Shield",
        "A barrier of pure thought gives you +5 Ranged Defence for two turns.",
        level=1,
        aim=Aim.SELF,
        effects=[do.Give("telekinetic-shield", Amount(flat=2))],
    ),
    Power(
        "augury",
        "Augury",
        "Put one yes-or-no question to the GM about how an action is likely to go. The answer is "
        "honest.",
        level=2,
        aim=Aim.SELF,
        effects=[
            do.Prompt("Answer one yes-or-no question about an action's likely outcome, honestly.")
        ],
    ),
    Power(
        "enthrall",
        "Enthrall",
        "Talk a crowd into a mood or a course of action. They get up to +5 on the save if the idea "
        "is risky or far-fetched.",
        level=2,
        save=Save.WILL,
        is_spoken=True,
        effects=[
            do.Prompt("Ask what the crowd is urged to feel or do, and have them go along with it.")
        ],
    ),
    Power(
        "esp",
        "ESP",
        "Listen in on the thoughts of someone you can see, for a turn per level.",
        level=2,
        save=Save.LOGIC,
        figures=_lasts(),
        aim=Aim.ONE,
        effects=[do.Prompt("Say what they are thinking, each turn while it lasts.")],
    ),
    Power(
        "heat",
        "Heat",
        "An object you can see turns scorching for one turn, dealing 1d6 damage a turn to whoever "
        "holds it. Paper and cloth may ignite and keep burning.",
        level=2,
        aim=Aim.ONE,
        affects=Affects.ANYTHING,
        effects=[do.Damage(Amount("1d6"), "heat")],
        on_scenery="Say whether the object catches fire.",
    ),
    Power(
        "levitate",
        "Levitate",
        "Float yourself, or someone you can see, as far as 20 feet for each turn that you use "
        "this.",
        level=2,
        save=Save.POWER,
        aim=Aim.ONE_OR_SELF,
        friends_are_willing=True,
        effects=[do.Carry(20 * METRES_A_FOOT)],
    ),
    Power(
        "mindwipe",
        "Mindwipe",
        "Erase someone's most recent memories: one ten-second turn, plus another per three levels, "
        "rounded up.",
        level=2,
        save=Save.WILL,
        figures=lambda level: f"Erases {1 + ceil(level / 3)} turns",
        aim=Aim.ONE,
        effects=[do.Prompt("Play them as if those turns had never happened.")],
    ),
    Power(
        "moment-of-zen",
        "Moment of Zen",
        "For a turn per level, the target has the hit points and attack bonus of someone 1d4 "
        "levels higher, and +2 to every save.",
        level=2,
        figures=_lasts(),
        aim=Aim.ONE,
        effects=[do.LendLevels(Amount("1d4"), THE_LEVEL)],
    ),
    Power(
        "opening",
        "Opening",
        "One touch opens a lock, or a door that is barred or stuck.",
        level=2,
        aim=Aim.SELF,
        effects=[do.Prompt("The lock or the door opens. Say what is behind it.")],
    ),
    Power(
        "silence",
        "Silence",
        "Nothing within 5 m of you makes a sound, for two turns per level.",
        level=2,
        figures=_lasts(2),
        reach=lambda level: 5,
        aim=Aim.SELF,
        effects=[do.Give("silence", Amount(per_level=2))],
    ),
    Power(
        "temperature-control",
        "Temperature Control",
        "For a turn per level, you get +2 to saves against extreme heat or cold and take 1 less "
        "damage from it.",
        level=2,
        figures=_lasts(),
        aim=Aim.SELF,
        effects=[do.Give("temperature-control", THE_LEVEL)],
    ),
    Power(
        "antipsi",
        "AntiPsi",
        "Cancel a psychic effect that you can see. This costs that power's level in Psi Points, "
        "and never fewer than 3.",
        level=3,
        aim=Aim.ONE,
        affects=Affects.ANYTHING,
        effects=[do.CancelPower()],
        on_scenery="Ask which psychic effect is cancelled, and end it.",
    ),
    Power(
        "clairvoyance",
        "Clairvoyance",
        "Watch a distant place for a turn per level. You must know it well or be touching "
        "something linked to it.",
        level=3,
        figures=_lasts(),
        aim=Aim.SELF,
        effects=[do.Prompt("Ask which place is watched, and describe what is going on there.")],
    ),
    Power(
        "deadmind",
        "Deadmind",
        "Wake a corpse's mind for a turn per level; it knows only what it knew when alive. It can "
        "have been dead for up to a year per level.",
        level=3,
        figures=lambda level: (
            f"Lasts {counted(level, 'turn')}, dead up to {counted(level, 'year')}"
        ),
        aim=Aim.ONE,
        affects=Affects.CORPSES,
        effects=[do.Prompt("Speak for the corpse, with only what it knew in life.")],
    ),
    Power(
        "flight",
        "Flight",
        "Fly 25 m a turn, for a turn per level. Mind where you are when it ends.",
        level=3,
        figures=_lasts(),
        aim=Aim.SELF,
        effects=[do.Give("flight", THE_LEVEL)],
    ),
    Power(
        "missile-shield",
        "Missile Shield",
        "For a turn per level, ranged attacks cannot harm you, energy beams included. Psi powers, "
        "weapons of a larger Scale and missiles half your size or more still get through.",
        level=3,
        figures=_lasts(),
        aim=Aim.SELF,
        effects=[do.Give("missile-shield", THE_LEVEL)],
    ),
    Power(
        "psi-breath",
        "Psi-Breath",
        "Do without breathing for a minute (six turns) per level.",
        level=3,
        figures=_lasts(6),
        aim=Aim.SELF,
        effects=[do.Give("psi-breath", Amount(per_level=6))],
    ),
    Power(
        "purge-disease",
        "Purge Disease",
        "Cure any infectious illness. Cancers and other home-grown ailments are only eased.",
        level=3,
        aim=Aim.ONE,
        effects=[do.Purge(["Disease"], ["pestilence"])],
    ),
    Power(
        "speed",
        "Speed",
        "You, or someone you touch, get one more action each turn and +2 Initiative, for a turn "
        "per level.",
        level=3,
        figures=_lasts(),
        aim=Aim.ONE,
        range=Range.TOUCH,
        effects=[do.Give("sped-up", THE_LEVEL)],
    ),
    Power(
        "suggestion",
        "Suggestion",
        "While chatting, plant a one-sentence order and the cue that will make your listener carry "
        "it out.",
        level=3,
        save=Save.WILL,
        aim=Aim.ONE,
        is_spoken=True,
        effects=[
            do.Prompt("Note the order and its cue, and have them carry it out when that comes.")
        ],
    ),
    Power(
        "telekinetic-bonds",
        "Telekinetic Bonds",
        "Pin someone in place for two turns per level. They may try a save every turn to wrench "
        "free.",
        level=3,
        save=Save.POWER,
        figures=_lasts(2),
        aim=Aim.ONE,
        affects=Affects.ANYTHING,
        effects=[do.Bind(Amount(per_level=2))],
    ),
    Power(
        "confusion",
        "Confusion",
        "Creatures within 5 m stand about, utterly baffled, for a turn per level.",
        level=4,
        save=Save.LOGIC,
        figures=_lasts(),
        reach=lambda level: 5,
        aim=Aim.AROUND,
        effects=[do.Give("stunned", THE_LEVEL)],
    ),
    Power(
        "iron-mind",
        "Iron Mind",
        "Add 5 to every save that you make against psi or magic, for a turn per level "
        "(ruling M27).",
        level=4,
        figures=_lasts(),
        aim=Aim.SELF,
        effects=[do.Give("iron-mind", THE_LEVEL)],
    ),
    Power(
        "melee-shield",
        "Melee Shield",
        "For a turn per level, close attacks cannot harm you unless they are psychic or of a "
        "larger Scale.",
        level=4,
        figures=_lasts(),
        aim=Aim.SELF,
        effects=[do.Give("melee-shield", THE_LEVEL)],
    ),
    Power(
        "moderate-heal",
        "Moderate Heal",
        "Restore 1d6 hit points, plus your level, plus your patient's level.",
        level=4,
        figures=lambda level: f"Heals 1d6+{level}, plus the patient's level",
        aim=Aim.ONE,
        affects=Affects.ANYTHING,
        effects=[do.Heal(Amount("1d6", per_level=1), adds_patients_level=True)],
    ),
    Power(
        "perfect-memory",
        "Perfect Memory",
        "Step back into a scene you remember for a turn per level, and rummage through it as if it "
        "were real.",
        level=4,
        figures=_lasts(),
        aim=Aim.SELF,
        effects=[
            do.Prompt("Ask which scene is revisited, and answer for whatever is searched in it.")
        ],
    ),
    Power(
        "psi-growth",
        "Psi-Growth",
        "Vegetation within 5 m bursts into growth, and plant creatures there regain 1d6 hit "
        "points.",
        level=4,
        reach=lambda level: 5,
        aim=Aim.AROUND,
        affects=Affects.PLANTS,
        effects=[do.Heal(Amount("1d6"))],
        on_scenery="Describe what the vegetation does.",
    ),
    Power(
        "purge-poison",
        "Purge Poison",
        "Your touch ends whatever a poison is doing to someone.",
        level=4,
        aim=Aim.ONE,
        range=Range.TOUCH,
        effects=[do.Purge(["Poison"])],
    ),
    Power(
        "telestep",
        "TeleStep",
        "Vanish, and turn up anywhere within 100 m.",
        level=4,
        reach=lambda level: 100,
        aim=Aim.SELF,
        effects=[do.Step()],
    ),
    Power(
        "truthsense",
        "Truthsense",
        "Learn whether the thing you have just been told is a lie and, if so, what the truth is.",
        level=4,
        save=Save.LOGIC,
        aim=Aim.ONE,
        effects=[
            do.Prompt("Say whether the last statement was a lie and, if it was, what is true.")
        ],
    ),
    Power(
        "ectomation",
        "Ectomation",
        "Raise nearby corpses as servants, sharing out Hit Dice equal to your level among them. "
        "Each loses a hit point a day until it falls to ash.",
        level=5,
        figures=lambda level: f"Raises {level} HD in all",
        affects=Affects.CORPSES,
        effects=[
            do.RaiseDead(),
            do.Prompt("The raised obey, and each loses a hit point a day until it crumbles."),
        ],
    ),
    Power(
        "heavy-heal",
        "Heavy Heal",
        "Your touch restores 4d6 hit points plus your level.",
        level=5,
        figures=lambda level: f"Heals 4d6+{level}",
        aim=Aim.ONE,
        range=Range.TOUCH,
        affects=Affects.ANYTHING,
        effects=[do.Heal(Amount("4d6", per_level=1))],
    ),
    Power(
        "intellect-blaster",
        "Intellect Blaster",
        "The target saves at -5, or their Intelligence and Wisdom both drop to 1. Only AntiPsi "
        "undoes it.",
        level=5,
        save=Save.LOGIC,
        aim=Aim.ONE,
        save_modifier=-5,
        effects=[
            do.Give("mind-blasted"),
            do.Prompt(
                "Their Intelligence and Wisdom stay at 1 after any fight, until AntiPsi undoes it."
            ),
        ],
    ),
    Power(
        "telekinetic-wall",
        "Telekinetic Wall",
        "Raise a see-through, impassable wall in any shape. Per level, it is 5 m long, has 1d12 "
        "hit points and stands for a turn.",
        level=5,
        figures=lambda level: (
            f"{5 * level} m long, {level}d12 hit points, lasts {counted(level, 'turn')}"
        ),
        aim=Aim.SELF,
        effects=[do.Wall(5, Amount(die_per_level=12), THE_LEVEL)],
    ),
    Power(
        "teleport",
        "Teleport",
        "Jump to a place you know well, up to 10 miles away at level 1 and ten times further with "
        "each level after. You may take a passenger per level, at 1 more Psi Point each.",
        level=5,
        figures=lambda level: f"Range {10**level:,} miles, {counted(level, 'passenger')}",
        range=Range.TOUCH,
        effects=[do.Teleport()],
    ),
    Power(
        "transcendental-meditation",
        "Transcendental Meditation",
        "Meditate for a day, pay the cost, then roll your own Will save. Success restores all your "
        "hit points and earns true answers to three yes-or-no questions.",
        level=5,
        aim=Aim.SELF,
        own_save=Save.WILL,
        effects=[do.Meditate("Answer three yes-or-no questions truthfully.")],
    ),
    Power(
        "true-telekinesis",
        "True Telekinesis",
        "Shift things you can see by 10 m a turn. Per level, you can lift 10 kg and keep it up for "
        "a turn.",
        level=5,
        figures=lambda level: f"Lifts {10 * level} kg, lasts {counted(level, 'turn')}",
        aim=Aim.ONE,
        effects=[do.Carry(10, kilos_a_level=10), do.Sustain("telekinesis", THE_LEVEL)],
        on_scenery="Ask what is moved, by up to 10 m a turn, and say what comes of it.",
    ),
    Power(
        "disintegration",
        "Disintegration",
        "One target becomes a puff of very fine dust. Alternatively, erase a ball of any "
        "substance, 5 m in radius.",
        level=6,
        save=Save.TOUGHNESS,
        reach=lambda level: 5,
        aim=Aim.ONE,
        affects=Affects.ANYTHING,
        effects=[do.Slay()],
        on_scenery="Ask where the ball of matter is erased, and say what gives way.",
    ),
    Power(
        "geas",
        "Geas",
        "Bind someone to a task that is at least barely possible and not certain death. Refusal or "
        "failure brings down Intellect Blaster on them, with no save.",
        level=6,
        save=Save.WILL,
        aim=Aim.ONE,
        effects=[
            do.Prompt(
                "Note the task. If they refuse it or fail, they are mind-blasted with no save."
            )
        ],
    ),
    Power(
        "mass-suggestion",
        "Mass Suggestion",
        "Plant a one-sentence order, and its cue, in a whole crowd. It works face to face, never "
        "by broadcast.",
        level=6,
        save=Save.WILL,
        is_spoken=True,
        effects=[
            do.Prompt("Note the order and its cue, and have them all carry it out when that comes.")
        ],
    ),
    Power(
        "mind-switch",
        "Mind Switch",
        "Two minds trade bodies for good, unless anyone unwilling saves. Hit points, Comeliness "
        "and physical abilities stay with the body; the other abilities, personality, attack "
        "scores, skills and psi travel.",
        level=6,
        save=Save.WILL,
        friends_are_willing=True,
        effects=[
            do.SwapMinds(),
            do.Prompt(
                "Move the mental abilities, attack scores, skills and psi to their new bodies, "
                "for good."
            ),
        ],
    ),
    Power(
        "pure-heal",
        "Pure Heal",
        "Restore every hit point and end every harmful effect, even cancer. Each use also returns "
        "1 hit point lost for good to radiation.",
        level=6,
        aim=Aim.ONE,
        affects=Affects.ANYTHING,
        effects=[
            do.Purge(
                ["Poison", "Disease", "Drug"], ["lost-hit-point", "pestilence"], ends_ailments=True
            ),
            do.Heal(),
        ],
    ),
    Power(
        "earthshaker",
        "Earthshaker",
        "A quake with a radius of 2 m per level deals 7d6 damage to buildings and their occupants. "
        "Anyone in the area who fails the save is also knocked flat for 1d4 more.",
        level=7,
        save=Save.REFLEXES,
        figures=lambda level: f"Radius {2 * level} m",
        reach=lambda level: 2 * level,
        aim=Aim.AREA,
        affects=Affects.ANYTHING,
        effects=[do.Quake(Amount("1d4"), Amount("7d6"))],
        on_scenery="Say what falls down.",
    ),
    Power(
        "stormcaller",
        "Stormcaller",
        "Order up any natural weather for 4d12 hours, over a radius of a mile per level. Using the "
        "power again calls it off.",
        level=7,
        figures=lambda level: f"Radius {counted(level, 'mile')}",
        aim=Aim.SELF,
        effects=[
            do.Weather(),
            do.Prompt("Describe the new weather.", Amount("4d12"), "It lasts {} hours."),
        ],
    ),
    Power(
        "stun",
        "Stun",
        "One target is out cold for 1d4+1 turns, with no save.",
        level=7,
        aim=Aim.ONE,
        effects=[do.Give("paralysed", Amount("1d4", flat=1))],
    ),
    Power(
        "antipathy-sympathy",
        "Antipathy/Sympathy",
        "Tune a place, for good, so that one kind of person or creature tends to drift towards it. "
        "It is a slow pull, never an order.",
        level=8,
        aim=Aim.SELF,
        effects=[do.Prompt("Note the place, and what kind of being is drawn to it from now on.")],
    ),
    Power(
        "mass-charm",
        "Mass Charm",
        "Beguile a whole crowd, face to face: they adore you for 24 hours (ruling M27).",
        level=8,
        save=Save.LOGIC,
        effects=[do.Charm(), do.Prompt("Play them all as adoring for 24 hours.")],
    ),
    Power(
        "mind-blank",
        "Mind Blank",
        "Run on instinct alone, with +2 Initiative. Psi and mind control cannot touch you, and you "
        "shrug off whatever calls for a Logic or Will save.",
        level=8,
        aim=Aim.SELF,
        effects=[do.Give("mind-blank")],
    ),
    Power(
        "permanency",
        "Permanency",
        "Make another power's effect last for ever. This power's Psi Points come back as usual; "
        "the other's are gone for good.",
        level=8,
        aim=Aim.ONE_OR_SELF,
        affects=Affects.ANYTHING,
        effects=[do.MakePermanent()],
    ),
    Power(
        "tulpa",
        "Tulpa",
        "Spend 2d4 months, and the Psi Points for good, imagining a being of your own design into "
        "life, with a Hit Die per level. Fail your own Logic save and the GM may make it a "
        "nightmare; a copy of you shares your reduced Psi Points.",
        level=8,
        figures=lambda level: f"Creates a being of {level} HD",
        aim=Aim.SELF,
        own_save=Save.LOGIC,
        effects=[
            do.Prompt(
                "Build the being, as a nightmare if you like after a failed "
                "save, and take 8 Psi Points off its maker for good.",
                Amount("2d4"),
                "It takes {} months.",
            )
        ],
    ),
    Power(
        "kill",
        "Kill",
        "Share up to 100 damage among creatures within 1 m per level, with no save. A share that "
        "would not kill outright does nothing.",
        level=9,
        figures=lambda level: f"Radius {level} m",
        reach=lambda level: level,
        range=Range.REACH,
        affects=Affects.ANYTHING,
        effects=[do.Slay(most=100)],
    ),
    Power(
        "stasis",
        "Stasis",
        "Sleep, proof against all harm, until a time or a signal of your choosing.",
        level=9,
        aim=Aim.SELF,
        effects=[do.Give("stasis")],
    ),
    Power(
        "timestop",
        "Timestop",
        "Everything but you freezes for 1d6 turns. Whatever you do meanwhile takes effect all at "
        "once when time restarts.",
        level=9,
        aim=Aim.SELF,
        effects=[do.ExtraTurns(Amount("1d6"))],
    ),
)
