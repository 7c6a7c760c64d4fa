"""The psi powers. A power's level is its price in Power Points and its cost in Psi Points."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from rules.catalogue import Catalogue, Entry
from rules.machinations.content.stats import Save
from rules.wording import counted


@dataclass(frozen=True)
class Power(Entry):
    """A psi power. The target resists with `save`, and Ravaging Intellect adds to any `damage`.

    `figures` works out the power's numbers for a caster of the given level, and `reach` the metres
    of range or radius that Distant Mind adds to.
    """

    level: int
    save: Save | None = None
    damage: bool = False
    figures: Callable[[int], str] | None = None
    reach: Callable[[int], int] | None = None

    @property
    def section(self) -> str:
        return f"Level {self.level}"

    @property
    def facts(self) -> list[str]:
        facts = [counted(self.level, "Psi Point")]
        if self.save:
            facts.append(f"{self.save.label} resists")
        if self.damage:
            facts.append("Deals damage")
        return facts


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
    ),
    Power(
        "beguile",
        "Beguile",
        "For 24 hours, one person finds you thoroughly charming or impressive.",
        level=1,
        save=Save.LOGIC,
    ),
    Power(
        "courage",
        "Courage",
        "Your touch ends all effects of fear and adds your level to the target's next save.",
        level=1,
        figures=lambda level: f"+{level} to the next save",
    ),
    Power(
        "detect-psi",
        "Detect Psi",
        "For one turn, every psionic being or artefact that you can see wears a bright aura.",
        level=1,
    ),
    Power(
        "glow",
        "Glow",
        "Your hand or head becomes a lamp, lighting a radius of 4 m plus 1 m per level.",
        level=1,
        figures=lambda level: f"Radius {4 + level} m",
        reach=lambda level: 4 + level,
    ),
    Power(
        "hold-fast",
        "Hold Fast",
        "A door, box or other container stays locked for 2d6 turns because you say so.",
        level=1,
    ),
    Power(
        "knocking",
        "Knocking",
        "Make a tap, a scrape or a similar noise at any spot up to 10 m away, plus 1 m per level.",
        level=1,
        figures=lambda level: f"Range {10 + level} m",
        reach=lambda level: 10 + level,
    ),
    Power(
        "light-heal",
        "Light Heal",
        "Your touch restores 1d6 hit points plus your level.",
        level=1,
        figures=lambda level: f"Heals 1d6+{level}",
    ),
    Power(
        "luck",
        "Luck",
        "Touch someone to give them a pool of 1d6 points plus your level, to spend on nudging "
        "whichever rolls they like.",
        level=1,
        figures=lambda level: f"1d6+{level} points of luck",
    ),
    Power(
        "mind-message",
        "Mind Message",
        "Drop one short sentence into the head of someone you know, however far away they are.",
        level=1,
    ),
    Power(
        "mindbolt",
        "Mindbolt",
        "Throw raw force up to 25 m plus 1 m per level. It deals 1d4 damage per level, shared "
        "among targets as you please.",
        level=1,
        damage=True,
        figures=lambda level: f"{level}d4 damage, range {25 + level} m",
        reach=lambda level: 25 + level,
    ),
    Power(
        "psychometry",
        "Psychometry",
        "Handle an object to learn roughly what it is for and what it would fetch.",
        level=1,
    ),
    Power(
        "purify",
        "Purify",
        "Touch one spoiled or poisoned meal and it is safe to eat again.",
        level=1,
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
    ),
    Power(
        "slow-fall",
        "Slow Fall",
        "You, or one person you can see, land unhurt from a drop of up to 20 m plus 2 m per level.",
        level=1,
        figures=lambda level: f"Safe drop of {20 + 2 * level} m",
    ),
    Power(
        "spoonbending",
        "Spoonbending",
        "Touch a gun, computer or other intricate device to cause or cure one small, easily mended "
        "fault.",
        level=1,
    ),
    Power(
        "telekinetic-shield",
        "Telekinetic Shield",
        "A barrier of pure thought gives you +5 Ranged Defence for two turns.",
        level=1,
    ),
    Power(
        "augury",
        "Augury",
        "Put one yes-or-no question to the GM about how an action is likely to go. The answer is "
        "honest.",
        level=2,
    ),
    Power(
        "enthrall",
        "Enthrall",
        "Talk a crowd into a mood or a course of action. They get up to +5 on the save if the idea "
        "is risky or far-fetched.",
        level=2,
        save=Save.WILL,
    ),
    Power(
        "esp",
        "ESP",
        "Listen in on the thoughts of someone you can see, for a turn per level.",
        level=2,
        save=Save.LOGIC,
        figures=_lasts(),
    ),
    Power(
        "heat",
        "Heat",
        "An object you can see turns scorching for one turn, dealing 1d6 damage a turn to whoever "
        "holds it. Paper and cloth may ignite and keep burning.",
        level=2,
        damage=True,
    ),
    Power(
        "levitate",
        "Levitate",
        "Float yourself, or someone you can see, as far as 20 feet for each turn that you use "
        "this.",
        level=2,
        save=Save.POWER,
    ),
    Power(
        "mindwipe",
        "Mindwipe",
        "Erase someone's most recent memories: one ten-second turn, plus another per three levels, "
        "rounded up.",
        level=2,
        save=Save.WILL,
        figures=lambda level: f"Erases {1 + ceil(level / 3)} turns",
    ),
    Power(
        "moment-of-zen",
        "Moment of Zen",
        "For a turn per level, the target has the hit points and attack bonus of someone 1d4 "
        "levels higher, and +2 to every save.",
        level=2,
        figures=_lasts(),
    ),
    Power(
        "opening", "Opening", "One touch opens a lock, or a door that is barred or stuck.", level=2
    ),
    Power(
        "silence",
        "Silence",
        "Nothing within 5 m of you makes a sound, for two turns per level.",
        level=2,
        figures=_lasts(2),
        reach=lambda level: 5,
    ),
    Power(
        "temperature-control",
        "Temperature Control",
        "For a turn per level, you get +2 to saves against extreme heat or cold and take 1 less "
        "damage from it.",
        level=2,
        figures=_lasts(),
    ),
    Power(
        "antipsi",
        "AntiPsi",
        "Cancel a psychic effect that you can see. This costs that power's level in Psi Points, "
        "and never fewer than 3.",
        level=3,
    ),
    Power(
        "clairvoyance",
        "Clairvoyance",
        "Watch a distant place for a turn per level. You must know it well or be touching "
        "something linked to it.",
        level=3,
        figures=_lasts(),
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
    ),
    Power(
        "flight",
        "Flight",
        "Fly 25 m a turn, for a turn per level. Mind where you are when it ends.",
        level=3,
        figures=_lasts(),
    ),
    Power(
        "missile-shield",
        "Missile Shield",
        "For a turn per level, ranged attacks cannot harm you, energy beams included. Psi powers, "
        "weapons of a larger Scale and missiles half your size or more still get through.",
        level=3,
        figures=_lasts(),
    ),
    Power(
        "psi-breath",
        "Psi-Breath",
        "Do without breathing for a minute (six turns) per level.",
        level=3,
        figures=_lasts(6),
    ),
    Power(
        "purge-disease",
        "Purge Disease",
        "Cure any infectious illness. Cancers and other home-grown ailments are only eased.",
        level=3,
    ),
    Power(
        "speed",
        "Speed",
        "You, or someone you touch, get one more action each turn and +2 Initiative, for a turn "
        "per level.",
        level=3,
        figures=_lasts(),
    ),
    Power(
        "suggestion",
        "Suggestion",
        "While chatting, plant a one-sentence order and the cue that will make your listener carry "
        "it out.",
        level=3,
        save=Save.WILL,
    ),
    Power(
        "telekinetic-bonds",
        "Telekinetic Bonds",
        "Pin someone in place for two turns per level. They may try a save every turn to wrench "
        "free.",
        level=3,
        save=Save.POWER,
        figures=_lasts(2),
    ),
    Power(
        "confusion",
        "Confusion",
        "Creatures within 5 m stand about, utterly baffled, for a turn per level.",
        level=4,
        save=Save.LOGIC,
        figures=_lasts(),
        reach=lambda level: 5,
    ),
    Power(
        "iron-mind",
        "Iron Mind",
        "Add 5 to every save that you make against psi or magic, for a turn per level (M27).",
        level=4,
        figures=_lasts(),
    ),
    Power(
        "melee-shield",
        "Melee Shield",
        "For a turn per level, close attacks cannot harm you unless they are psychic or of a "
        "larger Scale.",
        level=4,
        figures=_lasts(),
    ),
    Power(
        "moderate-heal",
        "Moderate Heal",
        "Restore 1d6 hit points, plus your level, plus your patient's level.",
        level=4,
        figures=lambda level: f"Heals 1d6+{level}, plus the patient's level",
    ),
    Power(
        "perfect-memory",
        "Perfect Memory",
        "Step back into a scene you remember for a turn per level, and rummage through it as if it "
        "were real.",
        level=4,
        figures=_lasts(),
    ),
    Power(
        "psi-growth",
        "Psi-Growth",
        "Vegetation within 5 m bursts into growth, and plant creatures there regain 1d6 hit "
        "points.",
        level=4,
        reach=lambda level: 5,
    ),
    Power(
        "purge-poison",
        "Purge Poison",
        "Your touch ends whatever a poison is doing to someone.",
        level=4,
    ),
    Power(
        "telestep",
        "TeleStep",
        "Vanish, and turn up anywhere within 100 m.",
        level=4,
        reach=lambda level: 100,
    ),
    Power(
        "truthsense",
        "Truthsense",
        "Learn whether the thing you have just been told is a lie and, if so, what the truth is.",
        level=4,
        save=Save.LOGIC,
    ),
    Power(
        "ectomation",
        "Ectomation",
        "Raise nearby corpses as servants, sharing out Hit Dice equal to your level among them. "
        "Each loses a hit point a day until it falls to ash.",
        level=5,
        figures=lambda level: f"Raises {level} HD in all",
    ),
    Power(
        "heavy-heal",
        "Heavy Heal",
        "Your touch restores 4d6 hit points plus your level.",
        level=5,
        figures=lambda level: f"Heals 4d6+{level}",
    ),
    Power(
        "intellect-blaster",
        "Intellect Blaster",
        "The target saves at -5, or their Intelligence and Wisdom both drop to 1. Only AntiPsi "
        "undoes it.",
        level=5,
        save=Save.LOGIC,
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
    ),
    Power(
        "teleport",
        "Teleport",
        "Jump to a place you know well, up to 10 miles away at level 1 and ten times further with "
        "each level after. You may take a passenger per level, at 1 more Psi Point each.",
        level=5,
        figures=lambda level: f"Range {10**level:,} miles, {counted(level, 'passenger')}",
    ),
    Power(
        "transcendental-meditation",
        "Transcendental Meditation",
        "Meditate for a day, pay the cost, then roll your own Will save. Success restores all your "
        "hit points and earns true answers to three yes-or-no questions.",
        level=5,
    ),
    Power(
        "true-telekinesis",
        "True Telekinesis",
        "Shift things you can see by 10 m a turn. Per level, you can lift 10 kg and keep it up for "
        "a turn.",
        level=5,
        figures=lambda level: f"Lifts {10 * level} kg, lasts {counted(level, 'turn')}",
    ),
    Power(
        "disintegration",
        "Disintegration",
        "One target becomes a puff of very fine dust. Alternatively, erase a ball of any "
        "substance, 5 m in radius.",
        level=6,
        save=Save.TOUGHNESS,
        reach=lambda level: 5,
    ),
    Power(
        "geas",
        "Geas",
        "Bind someone to a task that is at least barely possible and not certain death. Refusal or "
        "failure brings down Intellect Blaster on them, with no save.",
        level=6,
        save=Save.WILL,
    ),
    Power(
        "mass-suggestion",
        "Mass Suggestion",
        "Plant a one-sentence order, and its cue, in a whole crowd. It works face to face, never "
        "by broadcast.",
        level=6,
        save=Save.WILL,
    ),
    Power(
        "mind-switch",
        "Mind Switch",
        "Two minds trade bodies for good, unless anyone unwilling saves. Hit points, Comeliness "
        "and physical abilities stay with the body; the other abilities, personality, attack "
        "scores, skills and psi travel.",
        level=6,
        save=Save.WILL,
    ),
    Power(
        "pure-heal",
        "Pure Heal",
        "Restore every hit point and end every harmful effect, even cancer. Each use also returns "
        "1 hit point lost for good to radiation.",
        level=6,
    ),
    Power(
        "earthshaker",
        "Earthshaker",
        "A quake with a radius of 2 m per level deals 7d6 damage to buildings and their occupants. "
        "Anyone in the area who fails the save is also knocked flat for 1d4 more.",
        level=7,
        save=Save.REFLEXES,
        damage=True,
        figures=lambda level: f"Radius {2 * level} m",
        reach=lambda level: 2 * level,
    ),
    Power(
        "stormcaller",
        "Stormcaller",
        "Order up any natural weather for 4d12 hours, over a radius of a mile per level. Using the "
        "power again calls it off.",
        level=7,
        figures=lambda level: f"Radius {counted(level, 'mile')}",
    ),
    Power("stun", "Stun", "One target is out cold for 1d4+1 turns, with no save.", level=7),
    Power(
        "antipathy-sympathy",
        "Antipathy/Sympathy",
        "Tune a place, for good, so that one kind of person or creature tends to drift towards it. "
        "It is a slow pull, never an order.",
        level=8,
    ),
    Power(
        "mass-charm",
        "Mass Charm",
        "Beguile a whole crowd, face to face: they adore you for 24 hours (M27).",
        level=8,
        save=Save.LOGIC,
    ),
    Power(
        "mind-blank",
        "Mind Blank",
        "Run on instinct alone, with +2 Initiative. Psi and mind control cannot touch you, and you "
        "shrug off whatever calls for a Logic or Will save.",
        level=8,
    ),
    Power(
        "permanency",
        "Permanency",
        "Make another power's effect last for ever. This power's Psi Points come back as usual; "
        "the other's are gone for good.",
        level=8,
    ),
    Power(
        "tulpa",
        "Tulpa",
        "Spend 2d4 months, and the Psi Points for good, imagining a being of your own design into "
        "life, with a Hit Die per level. Fail your own Logic save and the GM may make it a "
        "nightmare; a copy of you shares your reduced Psi Points.",
        level=8,
        figures=lambda level: f"Creates a being of {level} HD",
    ),
    Power(
        "kill",
        "Kill",
        "Share up to 100 damage among creatures within 1 m per level, with no save. A share that "
        "would not kill outright does nothing.",
        level=9,
        damage=True,
        figures=lambda level: f"Radius {level} m",
        reach=lambda level: level,
    ),
    Power(
        "stasis",
        "Stasis",
        "Sleep, proof against all harm, until a time or a signal of your choosing.",
        level=9,
    ),
    Power(
        "timestop",
        "Timestop",
        "Everything but you freezes for 1d6 turns. Whatever you do meanwhile takes effect all at "
        "once when time restarts.",
        level=9,
    ),
)
