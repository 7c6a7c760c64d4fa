"""Endowments: gifts that work without a check."""

from rules.catalogue import Catalogue
from rules.nameless.traits import MOST_DICE, Tier, Trait, flat

ALWAYS = "always"
COMPANION = "companion"
SHAPE_CHANGE = "shape-change"
VEHICLE = "vehicle"
OBJECT = "object"
TERRAINS = ("land", "air", "water")


def _switch(*points: int) -> tuple[Tier, ...]:
    """Return the tiers Always on, Switchable and Belongings too, at these prices."""
    names = ((ALWAYS, "Always on"), ("switchable", "Switchable"), ("belongings", "Belongings too"))
    return tuple(Tier(*name, each) for name, each in zip(names, points, strict=False))


def _gear(body: int, belongings: int) -> tuple[Tier, ...]:
    """Return the tiers Body only and Belongings too, at these prices."""
    return Tier("body", "Body only", body), Tier("belongings", "Belongings too", belongings)


def _kinds(*names: str, points: int = 0) -> tuple[Tier, ...]:
    """Return a tier or a kind for each name, all at one price."""
    return tuple(Tier(name.lower().replace(" ", "-"), name, points) for name in names)


_ARM = ("disabled:missing-an-arm",)
_HABITATS = (
    *_kinds("Airless", "High Pressure", "Vacuum", "Hot", "Very Hot", "Cold"),
    *_kinds("Hardy Breathing Apparatus", points=2),
)

# fmt: off
ENDOWMENTS = Catalogue(
    "Endowments",
    Trait("affiliation", "Affiliation",
        "You belong to an outfit that has secrets, kit and errands for you.", flat(5),
        asks="Organisation"),
    Trait("alter-state", "Alter State",
        "Melt, boil or set at will. A liquid or a gas fits through cracks and handles nothing. "
        "Only cold harms a gas, and only heat or cold a liquid.", _gear(5, 10), asks="State",
        kinds=_kinds("Solid", "Liquid", "Gas")),
    Trait("amass", "Amass", "Heavier but no bigger: 1 Brawn a point.", _switch(10, 15), None),
    Trait("ambidexterity", "Ambidexterity",
        "Double Brawl before you split it, or attack once more with a weapon. Each Extra Arm or "
        "Grasper allows another point.", flat(10), None),
    Trait("armor", "Armor", "Attempts to hurt you are at −1 a point.", flat(5), None),
    Trait("burrow", "Burrow",
        "Tunnel at half your Power in mph, and 1 mph faster for each further point. Rock may take "
        "a Power check.", flat(2), None),
    Trait(COMPANION, "Companion",
        "A sidekick with 11 Quality points, or an animal with 9. What you buy for them is half "
        "price.", _kinds("Person", "Animal", points=5), asks="Name"),
    Trait("demass", "Demass", "So thin that you pass through walls and stroll on air.",
        _switch(5, 10, 15)),
    Trait("doppelgang", "Doppelgang", "Look like anybody.", _gear(5, 10)),
    Trait("enlarge", "Enlarge",
        "Each point adds 3 ft and half your own Power. If it is always on, Power is half price.",
        _switch(5, 10, 15), None),
    Trait("extra-arm", "Extra Arm", "Each is +1 to climb, grab, hold or pull.", flat(5), None,
        excludes=_ARM),
    Trait("flight", "Flight",
        "Fly at ten times your Power in mph, or Focus if it is mental, and 10 mph faster for "
        "each further point. Wings need air.",
        (Tier("winged", "Winged", 2), Tier("wingless", "Wingless", 5), Tier("mental", "Mental", 5)),
        None),
    Trait("gifted", "Gifted",
        "Each point adds a die for one Rating, and you keep the best. A Quality brings its free "
        "skills along.", flat(20), MOST_DICE, asks="Rating", excludes=("inept",),
        creation_only=True),
    Trait("grasper", "Grasper", "A tail or tentacle: an Extra Arm with no thumb.", flat(2), None,
        excludes=_ARM),
    Trait("habitat", "Habitat",
        "Thrive in one of: vacuum, deep-sea pressure, the cold of space, volcanic heat, or a star "
        "(Very Hot). Airless needs no breath, and Hardy Breathing Apparatus makes do with any gas.",
        flat(5), asks="Where", kinds=_HABITATS),
    Trait("hold-breath", "Hold Breath",
        "Last your Power or Focus in minutes, and one more for each further point.", flat(1), None),
    Trait("imperceptibility", "Imperceptibility",
        "Invisible, though you still have a shadow, a smell and a tread.", _switch(5, 10, 15)),
    Trait("in", "“In”", "You know who matters in one scene, and they will talk to you.", flat(2),
        asks="Scene"),
    Trait("jekyll-and-hyde", "Jekyll and Hyde",
        "Your Yin and Yang do not cancel, and can be spent together.", flat(15), shared=True),
    Trait("jump", "Jump",
        "Leap ten times your Power in feet, and 5 ft more for each further point.", flat(2), None),
    Trait("lucky", "Lucky", "Each point adds a face that confirms a critical: 5, then 4, 3 and 2.",
        flat(15), 4, shared=True),
    Trait("magical", "Magical",
        "Whatever a time or place does to Magic, it does to all your Ratings.", flat(5),
        shared=True),
    Trait("malleability", "Malleability",
        "Stretch and squeeze like rubber, with a Power check if it is a long way. It comes with "
        "2 Padding.", flat(15)),
    Trait("multiply", "Multiply",
        "One copy of you for each point, drawing on your DP, Second Chances, Yin and Yang. A "
        "copy's death loses the point.", _gear(15, 20), None),
    Trait("natural-weapon", "Natural Weapon",
        "Claws use Brawl at +1, beams use Shoot, and brainwaves use Focus. Each further point "
        "is +1 damage. Brainwaves are resisted by Focus, Power or Contempt.",
        _kinds("Body", "Ranged", "Mental", points=5), None, asks="Name"),
    Trait(OBJECT, "Object",
        "A skill, ability or endowment is half price if it needs a gadget. Name the Object as "
        "you buy it.", ()),
    Trait("padding", "Padding", "+1 a point to survive a fall or a crash.", flat(5), None),
    Trait("polyglot", "Polyglot", "You never need a phrase book.",
        (Tier("spoken", "All speech", 5), Tier("all", "All communication", 10)), shared=True),
    Trait("pouch", "Pouch", "A built-in pocket, up to a foot square.", flat(2)),
    Trait("prehensile-feet", "Prehensile Feet", "Your feet are as handy as your hands.", flat(5),
        excludes=_ARM),
    Trait("quick-draw", "Quick Draw", "Whoever has most acts first, whatever their Nimbleness.",
        flat(2), None),
    Trait("regeneration", "Regeneration",
        "Limbs grow back, and death wears off if there is enough of you left.", flat(10),
        shared=True),
    Trait("reputation", "Reputation", "People have heard of you.",
        (Tier("niche", "Niche", 2), Tier("famous", "Famous", 5))),
    Trait("rich", "Rich",
        "Whatever the GM agrees that you could afford is yours for nothing. Well-To-Do stops short "
        "of mansions, yachts and prototypes. Filthy Rich runs to planets.",
        (Tier("well-to-do", "Well-To-Do", 10), Tier("filthy-rich", "Filthy Rich", 20)),
        excludes=("broke",)),
    Trait("see-in-the-dark", "See-In-The-Dark",
        "Gloom is no bother. At its best, it also shows the invisible.",
        (Tier("near", "Near darkness", 5), Tier("total", "Total darkness", 10)),
        excludes=("disabled:blind",)),
    Trait("setae", "Setae", "Walk up walls and across ceilings.", flat(2)),
    Trait(SHAPE_CHANGE, "Shape Change",
        "Another body, with 11 points over Power, Nimbleness, Perception and Charm. The mind "
        "stays yours.", _gear(5, 10), asks="Name", shared=True),
    Trait("shrink", "Shrink",
        "Half size and half Power, then a rat with your Brawn for Power, then a speck. If it is "
        "always on, Power costs double.", _switch(2, 5, 10), 3),
    Trait("sixth-sense", "Sixth Sense", "Shift any check by you or against you by 1 a point.",
        flat(20), None, shared=True),
    Trait("skeptic", "Skeptic", "You resist Paranormal Abilities at double your Rating.", flat(10),
        shared=True),
    Trait("speedy", "Speedy",
        "Run at ten times your Power in mph, and 10 mph faster for each further point. Attacks "
        "on you are at −1 a point.", flat(5), None),
    Trait("swim", "Swim", "Swim at your Power in mph, and 2 mph faster for each further point.",
        flat(2), None),
    Trait(VEHICLE, "Vehicle",
        "A car-sized ride to build on: Handling −2, Hull 2, Armor 5, 100 mph and 4 passengers. At "
        "creation, each also gives +5 Manage Vehicles or +3 Repair.",
        _kinds(*map(str.title, TERRAINS), points=5), asks="Name"),
)

QUICK_CASH = ("quick-cash")
SPECIAL_EFFECT = ("special-effect")
TRAINING = {"driver-training": ("manage-vehicles", 5), "mechanic-training": ("repair", 3)}
EXTRAS = Catalogue(
    "Other purchases",
    Trait(QUICK_CASH, "Quick Cash", "100 Galactic Crowns a point.", flat(1), None),
    Trait(SPECIAL_EFFECT, "Special Effect",
        "One of your Natural Weapons also blinds, stuns or tickles.", flat(10),
        asks="Natural Weapon"),
    Trait("driver-training", "Driver Training",
        "+5 Manage Vehicles. Each Vehicle brings one training free.", flat(0), None,
        creation_only=True),
    Trait("mechanic-training", "Mechanic Training",
        "+3 Repair, even if you had none. Each Vehicle brings one training free.", flat(0), None,
        creation_only=True),
)
# fmt: on
