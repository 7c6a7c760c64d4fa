"""General goods and services, and the qualities that they come in."""

from dataclasses import dataclass
from fractions import Fraction

from rules.catalogue import Catalogue, Entry
from rules.money import coins, show


@dataclass(frozen=True)
class Ware(Entry):
    """Anything with a list price, in hundredths of a gp."""

    price: int

    @property
    def features(self) -> list[str]:
        """Its figures other than the price, as short phrases."""
        return []

    @property
    def cost(self) -> str:
        """Its price in words."""
        return f"{show(self.price)} gp"

    @property
    def facts(self) -> list[str]:
        return [*self.features, self.cost]


@dataclass(frozen=True)
class Gear(Ware):
    shelf: str
    unit: str = ""
    """What the quantity counts, if not the thing itself."""
    service: bool = False
    """A service cannot be sold on or returned."""
    rate: Fraction | None = None
    """A courier charges this share of the parcel's value instead of a price."""

    @property
    def section(self) -> str:
        return self.shelf

    @property
    def cost(self) -> str:
        if self.rate is not None:
            return f"{float(self.rate):.0%} of the parcel's value"
        return f"{super().cost} per {self.unit}" if self.unit else super().cost


@dataclass(frozen=True)
class Quality(Entry):
    """Multiplies the price of general gear, and of nothing else (M30)."""

    factor: Fraction

    @property
    def facts(self) -> list[str]:
        return [f"Price ×{float(self.factor):g}"]


# fmt: off
GEAR = Catalogue(
    "Gear",
    Gear("art-supplies", "Art Supplies",
         "A box of paints and pencils, or the software equivalent. Talent sold separately.",
         coins(40), "Miscellaneous"),
    Gear("clothing", "Clothing", "One casual outfit, shoes and all. Required in most spaceports.",
         coins(8), "Miscellaneous"),
    Gear("musical-instrument", "Musical Instrument",
         "Decently made, so any complaints are about you.", coins(15), "Miscellaneous"),
    Gear("restraints", "Restraints", "Cuffs for one pair of wrists or ankles. Count limbs first.",
         coins(2), "Miscellaneous"),
    Gear("riding-tack", "Riding Tack", "Saddle and reins, cut to fit one kind of beast only.",
         coins(15), "Miscellaneous"),

    Gear("atmosphere-tester", "Atmosphere Tester",
         "A pocket sniffer for poisonous air. Consult it before removing your helmet.",
         coins(5), "Survival"),
    Gear("autodoc", "AutoDoc",
         "A robot medic in a holdall, with no bedside manner. Its medical skills are 1 at "
         "Standard quality and 1 more for each grade above.",
         coins(50), "Survival"),
    Gear("backpack", "Backpack", "Army pattern, with more pockets than you will remember to check.",
         coins(3), "Survival"),
    Gear("chain", "Chain", "5 m long and good for 250 kg.", coins(1), "Survival"),
    Gear("climbing-rope", "Climbing Rope", "50 m long and good for 300 kg, loot included.",
         coins(8), "Survival"),
    Gear("cooking-gear", "Cooking Gear", "A camp stove and the tins to burn dinner in.",
         coins(5), "Survival"),
    Gear("entrenching-tool", "Entrenching Tool",
         "A folding shovel. Serves as a weapon in a pinch, and tidies up afterwards.",
         coins(3), "Survival"),
    Gear("extreme-environment-gear", "Extreme Environment Gear",
         "An outfit for one dreadful climate, such as ice cap or desert.", coins(25), "Survival"),
    Gear("first-aid-kit", "First Aid Kit", "Dressings, antiseptic, needle and thread.",
         coins(2), "Survival"),
    Gear("fishing-gear", "Fishing Gear", "A rod and a box of tackle. Mind what bites.",
         coins(5), "Survival"),
    Gear("flash-goggles", "Flash Goggles", "Save your eyes from welding arcs and overeager suns.",
         coins(1), "Survival"),
    Gear("food-tester", "Food Tester",
         "Tells you whether the local wildlife is poisonous, but not whether it is nice.",
         coins(5), "Survival"),
    Gear("handlight", "Handlight", "A bright torch, lantern or headlamp.", coins(2), "Survival"),
    Gear("life-raft", "Life Raft",
         "Keeps six afloat, with oars, signals, a water purifier and a manual to argue over.",
         coins(400), "Survival"),
    Gear("panniers", "Panniers", "Saddlebags that each hold as much as a backpack.",
         coins(2), "Survival"),
    Gear("pressurised-tent", "Pressurised Tent",
         "Camping without an atmosphere. Pump the airlock by hand and hope for no micrometeorites.",
         coins(10), "Survival", unit="person"),
    Gear("sleeping-bag", "Sleeping Bag", "The one warm spot in an uncaring cosmos.",
         coins(3), "Survival"),
    Gear("space-suit", "Space Suit", "Everyday workwear for hard vacuum.", coins(50), "Survival"),
    Gear("survival-pod", "Survival Pod",
         "A blow-up bubble for one castaway, with air, recycled water and a distress beacon.",
         coins(800), "Survival"),
    Gear("tent", "Tent", "Keeps most of the weather outside.", coins(2), "Survival", unit="person"),
    Gear("water-purifier", "Water Purifier", "Makes 5 litres a day safe to drink.",
         coins(10), "Survival"),

    Gear("hotel-room", "Hotel Room", "A bed and a door. Everything else is extra.",
         coins(2), "Housing", unit="night", service=True),
    Gear("mansion", "Mansion", "Sweeping grounds, envious neighbours and rooms you never visit.",
         coins(250_000), "Housing"),
    Gear("house", "House", "Detached, on solid ground and unlikely to need refuelling.",
         coins(3_000), "Housing", unit="bedroom"),
    Gear("flat-apartment", "Flat/Apartment", "Your own slice of a city tower block.",
         coins(1_500), "Housing", unit="bedroom"),
    Gear("prefab-colonial-box", "Prefab Colonial Box",
         "One room with four corners, ready for pipes and power.", coins(200), "Housing"),

    Gear("cryo-berth", "Cryo-Berth", "Travel frozen, and miss the in-flight meal.",
         coins(1), "Passage", unit="light year", service=True),
    Gear("bunk", "Bunk", "Travel awake, within earshot of other people's snoring.",
         coins(2), "Passage", unit="light year", service=True),
    Gear("stateroom", "Stateroom", "Travel in a cabin of your own, as if you had a title.",
         coins(5), "Passage", unit="light year", service=True),

    Gear("antigravity-harness", "Antigravity Harness",
         "Hover, or fly about as fast as you could run.", coins(500), "Gadgets"),
    Gear("food-synthesiser", "Food Synthesiser",
         "Turns anything organic into ration bars for up to three. They will live, resentfully.",
         coins(100), "Gadgets"),
    Gear("hud-glasses", "HUD Glasses", "Apps and the local data-net, painted over the view.",
         coins(15), "Gadgets"),
    Gear("jet-pack", "Jet Pack", "Far quicker than antigravity, and everyone hears you coming.",
         coins(200), "Gadgets"),
    Gear("personal-communicator", "Personal Communicator",
         "A phone for local calls, light computing and long waits.", coins(10), "Gadgets"),
    Gear("power-winch", "Power Winch", "Hoists two or three people, or their weight in treasure.",
         coins(5), "Gadgets"),
    Gear("tablet-computer", "Tablet Computer",
         "Serious computing to go. Responds to touch or shouting.", coins(25), "Gadgets"),
    Gear("tool-kit", "Tool Kit",
         "A case of tools for one trade, such as mechanic, electrician or locksmith.",
         coins(25), "Gadgets"),

    Gear("bottle-of-liquor", "Bottle of Liquor", "Spirits of 30% and up. Keep away from the drive.",
         coins(2), "Food and drink"),
    Gear("bottle-of-wine", "Bottle of Wine", "Drinkable, at 10% to 20%. May have met a grape.",
         coins("0.2"), "Food and drink"),
    Gear("milrats", "MilRats", "Military rations: three meals, all technically food.",
         coins(2), "Food and drink", unit="day"),
    Gear("pint-of-quaff", "Pint of Quaff", "The local brew, anywhere from 1.5% to 20%. Ask first.",
         coins("0.1"), "Food and drink"),
    Gear("restaurant-meal", "Restaurant Meal", "Dinner at a table, and somebody else washes up.",
         coins(2), "Food and drink", unit="person", service=True),
    Gear("takeaway-meal", "Takeaway Meal", "Dinner in a carton, suitable for getaways.",
         coins(1), "Food and drink", unit="person"),

    Gear("courier-interstellar", "Courier: Interstellar", "Delivers a parcel to another star.",
         0, "Services", service=True, rate=Fraction(1, 2)),
    Gear("courier-local", "Courier: Local", "Delivers a parcel across town.",
         0, "Services", service=True, rate=Fraction(1, 10)),
    Gear("courier-planetary", "Courier: Planetary", "Delivers a parcel anywhere on this world.",
         0, "Services", service=True, rate=Fraction(1, 5)),
    Gear("courier-system", "Courier: System", "Delivers a parcel anywhere around this sun.",
         0, "Services", service=True, rate=Fraction(3, 10)),
)
# fmt: on

QUALITIES = Catalogue(
    "Qualities",
    Quality("shoddy", "Shoddy", "Works until you need it.", Fraction(1, 2)),
    Quality("standard", "Standard", "Does what the box says.", Fraction(1)),
    Quality("good", "Good", "Well made, and likely to last.", Fraction(2)),
    Quality("flash", "Flash", "Sturdy, slick and meant to be noticed.", Fraction(5)),
    Quality("top-of-the-line", "Top of the Line", "Connoisseurs go quiet.", Fraction(10)),
)
