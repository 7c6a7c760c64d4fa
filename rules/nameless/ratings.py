"""Everything that has a Rating: Qualities, skills and Paranormal Abilities."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry
from rules.homebrew.plain_effects import Effect


@dataclass(frozen=True)
class Rated(Entry):
    """A Quality, a skill or an ability.

    Its first point costs `base`, and each later one `raises`.
    """

    resisted_by: str = ""
    base: int = 0
    raises: int = 0
    free: str = ""
    """The Quality that gives a skill its first points."""
    asks: str = ""
    """What has to be named when it is bought. It can then be bought again for something else."""
    defences: tuple[str, ...] = ()
    """If it can be used to attack, the Ratings of which the target resists with its best.

    Where the book leaves that to the GM, these are the app's choice.
    """
    effects: Sequence[Effect] = ()
    """Of each point that is bought, if it is homebrew."""

    @property
    def facts(self) -> list[str]:
        start = f"Starts at {self.free.title()}" if self.free else f"{self.base} DP"
        prices = [start, f"{self.raises} DP a point"] if self.raises else []
        resisted = [f"Resisted by {self.resisted_by}"] if self.resisted_by else []
        return [*prices, *resisted, *map(str, self.effects)]


_CLOSE = ("brawl", "melee-weapons")
_DODGE = ("nimbleness",)
_BODY = ("power", "nimbleness")
_WILL = ("focus", "contempt")
_GRIT = ("focus", "power", "contempt")

# fmt: off
QUALITIES = Catalogue(
    "Qualities",
    Rated("power", "Power", "Muscle, and the knack of not dying.", "Power"),
    Rated("nimbleness", "Nimbleness", "Balance, aim and who goes first.", "Nimbleness"),
    Rated("perception", "Perception", "Noticing things before they notice you."),
    Rated("intellect", "Intellect", "Brains. What you start with adds to your first DP."),
    Rated("charm", "Charm", "Being liked, whether or not you deserve it.", "Focus"),
    Rated("focus", "Focus", "Sheer stubbornness.", defences=_GRIT),
    Rated("contempt", "Contempt",
        "How little an animal cares, in place of Intellect and Focus. A tame one has about 1.",
        defences=_GRIT),
)

SKILLS = Catalogue(
    "Skills",
    Rated("academia", "Academia", "Whatever an arts degree would have taught you.", "", 10, 6),
    Rated("brawl", "Brawl", "Fists, feet and foreheads.", "Brawl", 0, 2, "nimbleness",
        defences=_CLOSE),
    Rated("doctor", "Doctor", "From bandages to surgery.", "", 5, 4),
    Rated("guile", "Guile", "Lies, flattery and salesmanship.", "Intellect", 0, 2, "charm"),
    Rated("hanky-panky", "Hanky-Panky", "Locks, pockets, forgery and fraud. −5 without the tools.",
        "Perception", 10, 6),
    Rated("hide-and-sneak", "Hide and Sneak",
        "Going unnoticed, or hiding something. If you pass, your Rating comes off a searcher's "
        "Perception. If you fail, they still need Perception to spot you.", "", 0, 2, "perception"),
    Rated("hobby", "Hobby", "One pastime of your choosing.", "", 5, 2, asks="Pastime"),
    Rated("manage-animals", "Manage Animals", "Riding, herding and calming beasts.",
        "Focus or Contempt", 0, 2, "focus"),
    Rated("manage-vehicles", "Manage Vehicles",
        "Driving anything. A driver can resist attacks with it.", "", 0, 2, "nimbleness"),
    Rated("martial-arts", "Martial Arts",
        "Artillery, explosives and mounted guns. For kicks, see Brawl.", "", 5, 4,
        defences=_DODGE),
    Rated("melee-weapons", "Melee Weapons", "Hitting someone with something.",
        "Brawl or Melee Weapons", 0, 2, "nimbleness", defences=_CLOSE),
    Rated("mystical-studies", "Mystical Studies", "Knowing your curses from your hauntings.", "", 5,
        4),
    Rated("orientation", "Orientation",
        "Finding the way, following a trail and living off the land.", "", 5, 4),
    Rated("repair", "Repair", "Making broken machines go again.", "", 5, 4),
    Rated("science", "Science", "All of it. It also stands in for Doctor and Repair.", "", 20, 10),
    Rated("shoot", "Shoot", "Anything that you hold, point and fire.", "Nimbleness", 0, 2,
        "nimbleness", defences=_DODGE),
    Rated("thrown-weapons", "Thrown Weapons", "Knives, grenades and crockery.", "Nimbleness", 0, 2,
        "nimbleness", defences=_DODGE),
)

ABILITIES = Catalogue(
    "Paranormal Abilities",
    Rated("blow-things-up", "Blow Things Up", "If you can see it, it can explode.",
        "Focus, Power or Contempt", 25, 10, defences=_GRIT),
    Rated("create", "Create", "Make anything out of nothing.", "", 25, 10),
    Rated("esp", "E.S.P.", "Know what is far off, long ago, yet to come or merely thought.",
        "Focus", 15, 6),
    Rated("environment-control", "Environment Control",
        "Command one part of nature, such as wind or time.", "Power or Nimbleness", 20, 8,
        asks="Aspect", defences=_BODY),
    Rated("heal", "Heal", "Mend with a touch.", "", 15, 6),
    Rated("magic", "Magic", "Do whatever you like, after passing Focus with the same modifiers.",
        "the GM's choice", 25, 10, defences=_WILL),
    Rated("mind-control", "Mind Control", "Decide what someone else thinks, feels and does.",
        "Focus or Contempt", 20, 8, defences=_WILL),
    Rated("psychokinesis", "Psychokinesis", "Move things by thinking at them.", "the GM's choice",
        20, 8, defences=_BODY),
    Rated("teleport", "Teleport", "Send yourself or anything else somewhere at once.",
        "Focus or Contempt", 20, 8, defences=_WILL),
)
# fmt: on

PERSON = ("power", "nimbleness", "perception", "intellect", "charm", "focus")
SHAPE = ("power", "nimbleness", "perception", "charm")
ANIMAL = (*SHAPE, "contempt")
