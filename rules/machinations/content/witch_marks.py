"""The witch-marks: every Psion rolls one on a d100."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain, permutations

from rules.catalogue import Catalogue, RollTable
from rules.machinations.content.conditions import BLINDNESS
from rules.machinations.content.effects import (
    HALF,
    Adjust,
    AnyRollBonus,
    Attack,
    Feature,
    Forbid,
    Grant,
    Light,
    Multiply,
    NaturalArmour,
    Option,
    Pick,
    Sense,
    adjust_each,
    one_of,
)
from rules.machinations.content.stats import DEFENCES, Ability, Save, Stat

CHA, COM, CON, DEX, INT, STR, WIS = Ability
PHYSICAL = (CON, DEX, STR)


@dataclass(frozen=True)
class WitchMark(Feature):
    """A Psion's mark, with the faces of the d100 that give it."""

    faces: int | tuple[int, int] = field(kw_only=True)

    @property
    def facts(self) -> list[str]:
        faces = self.faces if isinstance(self.faces, tuple) else (self.faces,)
        roll = f"Roll {'–'.join(map(str, faces))}" if self.faces else "Never rolled"
        return [roll, *super().facts]


def _cosmetic(names: Iterable[str]) -> list[Option]:
    """Return options of these names that change no number."""
    return [Option(name.lower().replace(" ", "-"), name) for name in names]


HAIR_COLOURS = (
    "Snow white",
    "Absolute black",
    "Primary red",
    "Flame orange",
    "Buttercup yellow",
    "Primary green",
    "Primary blue",
    "Imperial purple",
    "Clear as glass",
    "Two colours",
)

WITCH_MARKS = Catalogue(
    "Witch-marks",
    WitchMark(
        "tears-of-blood",
        "Tears of Blood",
        "Your eyes, nose or mouth never quite stop bleeding. It is draining, but never fatal.",
        [Adjust(CON, -1), Adjust(CHA, -1), Adjust(COM, -1)],
        faces=1,
    ),
    WitchMark(
        "fanged",
        "Fanged",
        "Your smile is a close combat weapon. If you could bite already, that die goes up a step.",
        [Attack("Natural weapons", 4)],
        faces=2,
    ),
    WitchMark(
        "the-claw",
        "The Claw",
        "One hand is an enormous crab's pincer. If you had natural weapons already, their die goes "
        "up a step.",
        [
            Attack("Natural weapons", 4),
            Adjust(DEX, -1),
            Adjust(COM, -1),
            Adjust(CHA, -1),
            Pick(
                "the-claw",
                "Left or right hand",
                _cosmetic(["Left hand", "Right hand"]),
                rolled=True,
            ),
        ],
        faces=3,
    ),
    WitchMark(
        "unibrow",
        "Unibrow",
        "One huge eye does the work of the usual set, and not quite as well.",
        [Adjust(WIS, -1), Adjust(COM, -1), Adjust(CHA, -1)],
        faces=4,
    ),
    WitchMark(
        "mushtool",
        "Mushtool",
        "A psychic fungus has moved in, and decorated you with dimly shining fronds.",
        [Adjust(COM, -1)],
        faces=5,
    ),
    WitchMark(
        "infested",
        "Infested",
        "Harmless bugs commute in and out of you all day. Other people mind more than you do.",
        [Adjust(CHA, -1), Adjust(COM, -1)],
        faces=6,
    ),
    WitchMark(
        "decay",
        "Decay",
        "You rot without end and smell sweetly of it, yet never seem to run out of flesh.",
        [Adjust(CON, -1), Adjust(CHA, -1), Adjust(COM, -1), Adjust(Stat.HIT_POINTS_PER_LEVEL, +1)],
        faces=7,
    ),
    WitchMark(
        "ooze",
        "Ooze",
        "You sweat a thick slime, and blows slide off it.",
        [Adjust(CHA, -1), Adjust(COM, -1), Adjust(Stat.CLOSE_DEFENCE, +2)],
        faces=8,
    ),
    WitchMark(
        "cobra",
        "Cobra",
        "Your bare-handed blows carry venom. If you had venom already, its die goes up a step.",
        [Attack("Venom", 6, "added to unarmed hits, Toughness save", rolled=False)],
        faces=9,
    ),
    WitchMark(
        "inedible",
        "Inedible",
        "Nothing takes a second bite of you. If you were poisonous already, that die goes up a "
        "step.",
        [Attack("Poisonous flesh", 6, "biters save Toughness", rolled=False)],
        faces=10,
    ),
    WitchMark(
        "grasping-arm",
        "Grasping Arm",
        "One of your limbs is a tentacle.",
        [Adjust(CHA, -1), Adjust(COM, -1), Adjust(Stat.CLOSE_ATTACK, +1, "to grapple")],
        faces=11,
    ),
    WitchMark(
        "trippy",
        "Trippy",
        "Colours swirl across your skin and hair, and aiming at you gives people a headache.",
        adjust_each(DEFENCES, +1),
        faces=12,
    ),
    WitchMark(
        "the-fog",
        "The Fog",
        "You travel inside your own thin bank of mist.",
        [Adjust(Stat.RANGED_DEFENCE, +1)],
        faces=13,
    ),
    WitchMark(
        "charge",
        "Charge",
        "You buzz with static, and shock whatever you touch. A metal weapon deals 1d6 more.",
        [
            Attack(
                "Static charge",
                6,
                "counted in bare-handed hits, and added to those with metal",
                rolled=False,
            )
        ],
        faces=14,
    ),
    WitchMark(
        "glowing",
        "Glowing",
        "You shine about as brightly as a reading lamp, so Stealth is impossible in the dark.",
        [Light(1)],
        faces=15,
    ),
    WitchMark(
        "the-darkness",
        "The Darkness",
        "Shadows cling to you, and grow longer and blacker when you are near.",
        [Grant("stealth")],
        faces=16,
    ),
    WitchMark(
        "i-am-the-fire",
        "I am the Fire",
        "Acrid smoke pours off you. With an effort of will you can hold it in.",
        [Adjust(Stat.RANGED_DEFENCE, +2), Adjust(Stat.CLOSE_DEFENCE, +1)],
        faces=17,
    ),
    WitchMark(
        "gummy",
        "Gummy",
        "You stick to walls, weapons and most other things. Any save where that would help gets "
        "+1.",
        [
            Grant("climb"),
            Adjust(Save.REFLEXES, +1, "to grab hold"),
            Adjust(Save.POWER, +1, "to cling on"),
        ],
        faces=18,
    ),
    WitchMark(
        "stalks",
        "Stalks",
        "A pair of antennae picks up what others miss, including the stares.",
        [Adjust(WIS, +1), Adjust(CHA, -1)],
        faces=19,
    ),
    WitchMark(
        "rapture",
        "Rapture",
        "You are so lovely that it makes people nervous.",
        [Adjust(CHA, +1), Adjust(COM, +1)],
        faces=20,
    ),
    WitchMark(
        "out-on-a-limb",
        "Out on a Limb",
        "You have one more arm than the rest of your family.",
        [Adjust(STR, +1), Adjust(DEX, +1), Adjust(CHA, -1), Adjust(COM, -1)],
        faces=21,
    ),
    WitchMark(
        "devolver",
        "Devolver",
        "You look like something your species evolved from.",
        [Adjust(STR, +1), Adjust(CON, +1), Adjust(CHA, -2), Adjust(COM, -1)],
        faces=22,
    ),
    WitchMark(
        "wooden",
        "Wooden",
        "Some of you is tree, bark and all.",
        [Adjust(CON, +1), Adjust(Stat.ARMOUR, +1), Adjust(CHA, -1)],
        faces=23,
    ),
    WitchMark(
        "melodious",
        "Melodious",
        "You chime soothingly whenever you move. Stealth is out of the question, so its points go "
        "to other skills (ruling M8).",
        [Forbid("stealth")],
        faces=24,
    ),
    WitchMark(
        "long-nails",
        "Long Nails",
        "Your fingers end in talons. If you had natural weapons already, their die goes up a step.",
        [Attack("Natural weapons", 4), Adjust(CHA, -1), Adjust(DEX, -1)],
        faces=25,
    ),
    WitchMark(
        "minds-eye",
        "Mind's Eye",
        "A third eye looks out from your brow. Other Psions think it lucky.",
        [Adjust(WIS, +1), Adjust(Stat.PSI_POINTS, +1), Adjust(CHA, -1)],
        faces=26,
    ),
    WitchMark(
        "damp",
        "Damp",
        "You are forever sopping wet, and nobody can find the leak.",
        [Adjust(CHA, -1)],
        faces=27,
    ),
    WitchMark(
        "for-the-birds",
        "For the Birds",
        "You grow plumage where others grow hair.",
        [Adjust(CHA, -1)],
        faces=28,
    ),
    WitchMark(
        "walk-with-me",
        "Walk With Me",
        "You are always on fire, so fireproof hard armour is all that you can wear. Whatever "
        "strikes you takes 1 damage.",
        [Adjust(Stat.CLOSE_DAMAGE, +1), Adjust(CHA, -1)],
        faces=29,
    ),
    WitchMark(
        "ribbit",
        "Ribbit",
        "Your fingers and toes are webbed.",
        [Adjust(CHA, -1), AnyRollBonus("to do with swimming")],
        faces=30,
    ),
    WitchMark(
        "pelt",
        "Pelt",
        "You have a coat of fine, soft fur. Any save against cold gets +1.",
        [Adjust(CHA, -1), Adjust(Save.TOUGHNESS, +1, "against cold")],
        faces=31,
    ),
    WitchMark(
        "enormulous",
        "Enormulous",
        "You stand ten feet or more, and have opinions about airlocks.",
        [Adjust(STR, +1), Adjust(CON, +1), Adjust(CHA, -1), Adjust(DEX, -1)],
        faces=32,
    ),
    WitchMark(
        "little-friends",
        "Little Friends",
        "Tiny, helpful homunculi live in your body and could not survive outside it.",
        [
            Pick("little-friends", "+2 to one ability", one_of(Ability, +2)),
            Adjust(CHA, -1),
            Adjust(COM, -1),
        ],
        faces=33,
    ),
    WitchMark(
        "uncommon-figure",
        "Uncommon Figure",
        "The features that mark the sexes of your species are, in your case, overstated or left "
        "out.",
        [
            Adjust(CHA, -1),
            Adjust(COM, -1),
            Pick(
                "uncommon-figure",
                "Exaggerated or absent",
                _cosmetic(["Exaggerated", "Absent"]),
                rolled=True,
            ),
        ],
        faces=34,
    ),
    WitchMark(
        "horned",
        "Horned",
        "One or more spikes jut from your skull, ready to make your point.",
        [Attack("Horn", 6), Adjust(CHA, -1), Adjust(COM, -1)],
        faces=35,
    ),
    WitchMark(
        "extra-leg",
        "Extra Leg",
        "A spare leg slows you down, but you are hard to tip over.",
        [
            Adjust(CHA, -1),
            Multiply(Stat.SPEED, Fraction(3, 4)),
            AnyRollBonus("to keep your balance"),
        ],
        faces=36,
    ),
    WitchMark(
        "willing-to-sacrifice",
        "Willing to Sacrifice",
        "You are so cold that your breath always fogs. Whatever strikes you takes 1 damage.",
        [Adjust(Stat.CLOSE_DAMAGE, +1), Adjust(Stat.RANGED_DAMAGE, +1), Adjust(CHA, -1)],
        faces=37,
    ),
    WitchMark(
        "killing-b",
        "Killing B",
        "Lumps and growths crowd your skin.",
        [Adjust(CHA, -2), Adjust(COM, -2)],
        faces=38,
    ),
    WitchMark(
        "missing-limb",
        "Missing Limb",
        "You are short of an arm (-1 Dexterity) or a leg (half speed).",
        [
            Pick(
                "missing-limb",
                "Which limb",
                [
                    Option("left-arm", "Left arm", [Adjust(DEX, -1)]),
                    Option("right-arm", "Right arm", [Adjust(DEX, -1)]),
                    Option("left-leg", "Left leg", [Multiply(Stat.SPEED, HALF)]),
                    Option("right-leg", "Right leg", [Multiply(Stat.SPEED, HALF)]),
                ],
                rolled=True,
            )
        ],
        faces=39,
    ),
    WitchMark(
        "twister",
        "Twister",
        "The power has wrung your body like a wet towel.",
        [Pick("twister", "-1 to one physical ability", one_of(PHYSICAL, -1)), Adjust(CHA, -2)],
        faces=40,
    ),
    WitchMark(
        "omnomnom",
        "Omnomnom",
        "Little mouths all over you mutter heresy, fibs and, now and then, something painfully "
        "accurate.",
        [Adjust(CHA, -2), Adjust(COM, -2)],
        faces=41,
    ),
    WitchMark(
        "agape",
        "Agape",
        "Your fanged jaw unhinges, wide enough to gulp down anything as big as a dog.",
        [Attack("Massive bite", 8), Adjust(CHA, -1)],
        faces=42,
    ),
    WitchMark(
        "nosy",
        "Nosy",
        "Your mouth is a slender proboscis, so every meal is soup. Ornate masks are popular.",
        [Adjust(CHA, -2)],
        faces=43,
    ),
    WitchMark(
        "austin",
        "Austin",
        "You are grey, stony and grind as you walk. Stealth is out of the question, so its points "
        "go to other skills (ruling M8).",
        [Adjust(Stat.ARMOUR, +2), Adjust(CHA, -1), Forbid("stealth")],
        faces=44,
    ),
    WitchMark(
        "balanced",
        "Balanced",
        "You have supple, overlapping scales and not a single hair.",
        [Adjust(Stat.CLOSE_DEFENCE, +1), Adjust(CHA, -1), Adjust(COM, -1)],
        faces=45,
    ),
    WitchMark(
        "wag",
        "Wag",
        "Your tail tells everyone how you feel. Avoid card games.",
        [Adjust(CHA, +1), Adjust(COM, -1)],
        faces=46,
    ),
    WitchMark(
        "monkey-see",
        "Monkey See",
        "A prehensile tail steadies you and holds on when your hands are busy.",
        [Grant("climb"), Adjust(Save.REFLEXES, +1), Adjust(COM, -1)],
        faces=47,
    ),
    WitchMark(
        "shock",
        "Shock",
        "You have a tortoise's shell, with room inside for your head and limbs.",
        [
            Adjust(Stat.CLOSE_DEFENCE, +2),
            Adjust(Stat.CLOSE_DEFENCE, +2, "more when withdrawn"),
            Adjust(Stat.ARMOUR, +1),
            Adjust(CHA, -2),
        ],
        faces=48,
    ),
    WitchMark(
        "auld-reekie",
        "Auld Reekie",
        "You stink so badly that it counts as a martial art.",
        [
            Adjust(Stat.CLOSE_DEFENCE, +1, "against foes that can smell"),
            Adjust(WIS, -1),
            Adjust(CHA, -2),
        ],
        faces=49,
    ),
    WitchMark(
        "cry-me-a-river",
        "Cry Me a River",
        "Your skin is dotted with sores that never dry.",
        [Adjust(CHA, -2), Adjust(COM, -2), Adjust(CON, -1)],
        faces=50,
    ),
    WitchMark(
        "shades", "Shades", "Your skin is a mirror. Shipmates check their hair in you.", faces=51
    ),
    WitchMark(
        "norman",
        "Norman",
        "You bristle like a hedgehog.",
        [Attack("Bristles", 4, "hurts whoever hits you", rolled=False), Adjust(CHA, -1)],
        faces=52,
    ),
    WitchMark(
        "jasper",
        "Jasper",
        "You have a venomous sting; where you keep it is up to you.",
        [Attack("Sting", 4, "Toughness save or 1d6 more")],
        faces=53,
    ),
    WitchMark(
        "strange-skin",
        "Strange Skin",
        "Your skin has a colour or a finish that nobody could overlook.",
        faces=(54, 63),
    ),
    WitchMark(
        "living-skeleton",
        "Living Skeleton",
        "There is barely anything between your skin and your bones.",
        [Adjust(STR, -1), Adjust(CON, -1), Adjust(CHA, -2), Adjust(COM, -1)],
        faces=64,
    ),
    WitchMark(
        "the-devils-spare",
        "The Devil's Spare",
        "You have one more nipple than is customary, like many a human Psion.",
        faces=65,
    ),
    WitchMark(
        "wire",
        "Wire",
        "You have a briar's thorns. Whoever hits you in close combat takes 1 damage.",
        [Adjust(CHA, -1)],
        faces=66,
    ),
    WitchMark(
        "now-with",
        "Now With…",
        "Your wings are decorative and will not lift you, but any fall counts as half as far.",
        [Adjust(CHA, -1)],
        faces=67,
    ),
    WitchMark(
        "visible-man",
        "Visible Man",
        "Your flesh is clear, and everyone can watch lunch go down.",
        [Adjust(CHA, -2), Adjust(COM, -2)],
        faces=68,
    ),
    WitchMark(
        "fuzzy",
        "Fuzzy",
        "Eyes and cameras alike refuse to bring you into focus.",
        [*adjust_each(DEFENCES, +2), Adjust(CHA, -2)],
        faces=69,
    ),
    WitchMark(
        "pestilence",
        "Pestilence",
        "Your touch sickens: those who fail a Toughness save are at -2 Constitution for a week.",
        faces=70,
    ),
    WitchMark(
        "oatmeal",
        "Oatmeal",
        "You shed a steady snow of dry skin.",
        [Adjust(CHA, -2), Adjust(COM, -2)],
        faces=71,
    ),
    WitchMark(
        "studded",
        "Studded",
        "Knobs of bone stand out all over you.",
        [Adjust(Stat.ARMOUR, +1), Adjust(CHA, -1)],
        faces=72,
    ),
    WitchMark("floaty", "Floaty", "Your feet stop an inch short of the floor, always.", faces=73),
    WitchMark(
        "conjoined-twin",
        "Conjoined Twin",
        "You share your body with a sibling, who mostly sleeps.",
        [Adjust(CHA, -2), Adjust(COM, -2), Adjust(Stat.PSI_POINTS, +1)],
        faces=74,
    ),
    WitchMark(
        "neem",
        "Neem",
        "Your eyes shine, and blaze when you use a power.",
        [Adjust(CHA, -1)],
        faces=75,
    ),
    WitchMark(
        "paisley",
        "Paisley",
        "Stripes, swirls or sigils cover your skin, and light up when you use a power.",
        faces=76,
    ),
    WitchMark(
        "eye-see-you",
        "Eye See You",
        "You have eyes in the back of your head, and everywhere else.",
        [Adjust(CHA, -2), Adjust(COM, -2), Adjust(WIS, +2)],
        faces=77,
    ),
    WitchMark(
        "big-brain",
        "Big Brain",
        "Your skull bulges with the effort of holding it all in.",
        [Adjust(CHA, -2), Adjust(COM, -2), Adjust(INT, +2), Adjust(WIS, +1)],
        faces=78,
    ),
    WitchMark(
        "agony",
        "Agony",
        "Everything hurts, all the time, and it has made you hard to impress.",
        [
            Adjust(CON, -2),
            Adjust(Save.TOUGHNESS, +1),
            Adjust(Save.WILL, +1),
            Adjust(Stat.HIT_POINTS_PER_LEVEL, +1),
        ],
        faces=79,
    ),
    WitchMark(
        "one-man-band",
        "One Man Band",
        "You speak as a whole choir, eerie and lovely.",
        [Adjust(CHA, +1)],
        faces=80,
    ),
    WitchMark(
        "stooped", "Stooped", "Your back has a pronounced curve.", [Adjust(COM, -2)], faces=81
    ),
    WitchMark(
        "small-stature",
        "Small Stature",
        "You are much shorter than most of your kind, and harder to hit.",
        [Adjust(CON, -1), Adjust(STR, -1), Adjust(CHA, -1), *adjust_each(DEFENCES, +1)],
        faces=82,
    ),
    WitchMark(
        "rapunzel",
        "Rapunzel",
        "Your hair, or whatever you have instead, gains a yard or more every day.",
        faces=83,
    ),
    WitchMark(
        "wiggins",
        "Wiggins",
        "Your hair is a startling shade. For two colours, roll twice more on a d10 and wear both "
        "(ruling M28).",
        [Pick("wiggins", "Hair colour", _cosmetic(HAIR_COLOURS), rolled=True)],
        faces=84,
    ),
    WitchMark(
        "angelic",
        "Angelic",
        "Spare psychic energy pools above you in a halo, deserved or not.",
        faces=85,
    ),
    WitchMark(
        "demonic",
        "Demonic",
        "You walk on split hooves and save a fortune on boots.",
        [Adjust(CHA, -1)],
        faces=86,
    ),
    WitchMark("speak-no-evil", "Speak no Evil", "You cannot speak.", faces=87),
    WitchMark("hear-no-evil", "Hear no Evil", "You cannot hear.", faces=88),
    WitchMark("see-no-evil", "See no Evil", "You cannot see.", BLINDNESS, faces=89),
    WitchMark(
        "locked-in",
        "Locked-In",
        "You have no voice and no ordinary senses. Your mind does all their work, out to 5 m.",
        [Sense("thought", 5)],
        faces=90,
    ),
    WitchMark(
        "heavyset",
        "Heavyset",
        "You are built on a monumental scale, and in no hurry.",
        [
            Multiply(Stat.SPEED, HALF),
            Adjust(CON, +2),
            Adjust(STR, +1),
            Adjust(CHA, -2),
            Adjust(COM, -1),
        ],
        faces=91,
    ),
    WitchMark(
        "asymmetrical",
        "Asymmetrical",
        "Your left and right halves seem to come from different kits.",
        [
            Adjust(CHA, -1),
            Adjust(COM, -1),
            Pick(
                "asymmetrical",
                "+1 to one physical ability, -1 to another",
                [
                    Option(
                        f"{up}-over-{down}",
                        f"+1 {up.label}, -1 {down.label}",
                        [Adjust(up, +1), Adjust(down, -1)],
                    )
                    for up, down in permutations(PHYSICAL, 2)
                ],
            ),
        ],
        faces=92,
    ),
    WitchMark(
        "perfumed",
        "Perfumed",
        "Your pheromones do most of the flirting for you.",
        [Adjust(CHA, +2), Adjust(COM, +1)],
        faces=93,
    ),
    WitchMark(
        "super-sonic",
        "Super Sonic",
        "Very little gets past your enormous bat's ears.",
        [Adjust(WIS, +1), Adjust(CHA, -1)],
        faces=94,
    ),
    WitchMark(
        "karma-chameleon",
        "Karma Chameleon",
        "Your skin changes to match the scenery.",
        [Grant("stealth")],
        faces=95,
    ),
    WitchMark(
        "fearsome-face",
        "Fearsome Face",
        "Your face stops conversations, and occasionally clocks.",
        [Adjust(CHA, -2), Adjust(COM, -4)],
        faces=96,
    ),
    WitchMark(
        "all-the-better-to-see-you-with",
        "All the Better to See You With",
        "Your huge feline eyes work well in dim light.",
        [Adjust(WIS, +1), Sense("dim light")],
        faces=97,
    ),
    WitchMark(
        "throwing-the-horns",
        "Throwing the Horns",
        "Your skin is pliable metal: sturdy, but heavy going.",
        [Multiply(Stat.SPEED, Fraction(3, 4)), NaturalArmour(4)],
        faces=98,
    ),
    WitchMark(
        "evergreen",
        "Evergreen",
        "You regain 1 hit point every turn. The new flesh does not know when to stop, and needs "
        "regular pruning.",
        [Adjust(CHA, -2), Adjust(COM, -2)],
        faces=99,
    ),
    WitchMark(
        "evolutionary",
        "Evolutionary",
        "You are the finished version of your species, and it is a little uncanny.",
        adjust_each(Ability, +1),
        faces=100,
    ),
)

WITCH_MARK_TABLE: RollTable[WitchMark] = RollTable(
    "Witch-marks", 100, *((mark.faces, mark) for mark in WITCH_MARKS)
)


def mark_rolled(face: int, marks: Catalogue[WitchMark]) -> WitchMark:
    """Return the mark that a d100 gives in a campaign that has these.

    Its own mark for that roll comes before the book's. A hidden one gives way to the next.
    """
    own = [each for each in marks if each.is_homebrew]
    onwards = (WITCH_MARK_TABLE[(face + step - 1) % 100 + 1] for step in range(100))
    return next(
        chain(
            (each for each in own if each.faces == face),
            (each for each in onwards if each.key not in marks.unlisted),
            own,
        )
    )
