"""The price lists of retainers, lifestyles, businesses and beasts."""

from dataclasses import dataclass

from rules.catalogue import Catalogue
from rules.machinations.content.skills import SAVINGS_TABLE
from rules.machinations.equipment.gear import Ware
from rules.money import coins, show


@dataclass(frozen=True)
class Due(Ware):
    """A wage, a rent or a stake. It is never an item, and the market does not change its price."""


@dataclass(frozen=True)
class Retainer(Due):
    defence: int
    hit_dice: int
    attack: int
    saves: int
    bought: bool = False
    """The price is paid once, instead of daily."""

    @property
    def features(self) -> list[str]:
        figures = f"Defence {self.defence}", f"{self.hit_dice} HD", f"Attack {self.attack:+}"
        return [*figures, f"Saves {self.saves}"]

    @property
    def cost(self) -> str:
        return f"{super().cost} {'once' if self.bought else 'a day'}"


@dataclass(frozen=True)
class Investment(Due):
    """One level of a business, with the penalty to the Logic save for reaching it."""

    level: int
    penalty: int

    @property
    def features(self) -> list[str]:
        save = f"Logic save at {self.penalty}" if self.penalty else "Logic save"
        return [save, f"Pays {show(SAVINGS_TABLE[self.level])} gp a session"]


class Beast(Ware):
    @property
    def section(self) -> str:
        return "Beasts"

    @property
    def cost(self) -> str:
        return "Hit Dice cubed, in gp"


BEASTS = Catalogue(
    "Beasts", Beast("beast", "Beast", "A pet, a pack animal, a mount or a set of teeth.", 0)
)

# fmt: off
RETAINERS = Catalogue(
    "Retainers",
    Retainer("accountant", "Accountant", "Accountancy 3. If that roll succeeds when a session "
             "opens, your stipend is that of Savings 3.", coins(50), 12, 1, 0, 5),
    Retainer("assassin-basic", "Assassin (basic)", "Sneak Attack 3, Stealth 1.",
             coins(150), 13, 1, 1, 5),
    Retainer("assassin-veteran", "Assassin (veteran)", "Sneak Attack 4, Stealth 2.",
             coins(300), 14, 2, 2, 6),
    Retainer("assassin-elite", "Assassin (elite)", "Sneak Attack 5, Stealth 3.",
             coins(500), 15, 3, 3, 7),
    Retainer("driver", "Driver", "Rank 3 with anything but a spaceship.", coins(20), 13, 1, 1, 5),
    Retainer("engineer", "Engineer", "Rank 3 at building and mending.", coins(25), 12, 2, 1, 6),
    Retainer("expert", "Expert", "Rank 4 in one Lore, and happy to prove it.",
             coins(10), 12, 1, 0, 5),
    Retainer("guide", "Guide", "Rank 3 in local ways and wilds.", coins(10), 13, 2, 1, 6),
    Retainer("medic", "Medic", "Rank 3 at keeping you alive.", coins(10), 12, 1, 0, 6),
    Retainer("mercenary-basic", "Mercenary (basic)", "Brings a gun.", coins(5), 12, 1, 1, 6),
    Retainer("mercenary-veteran", "Mercenary (veteran)", "Brings a gun and armour.",
             coins(10), 13, 2, 2, 7),
    Retainer("mercenary-elite", "Mercenary (elite)", "Brings things that you have only read about.",
             coins(25), 14, 3, 3, 8),
    Retainer("pilot", "Pilot", "Rank 3 at flying and navigating a spaceship.",
             coins(25), 13, 2, 1, 6),
    Retainer("ship-captain", "Ship Captain", "Takes command while you are elsewhere.",
             coins(50), 14, 3, 2, 8),
    Retainer("ship-crew", "Ship Crew", "Lifts, scrubs and shoots.", coins(5), 12, 1, 1, 5),
    Retainer("skilled-worker", "Skilled Worker", "Rank 2 in a trade.", coins(7), 12, 1, 0, 6),
    Retainer("slave", "Bonded Servant", "Draws no wage, and holds it against you.",
             coins(10), 12, 1, 0, 5, bought=True),
    Retainer("spy", "Spy", "Rank 3 at sneaking and snooping.", coins(150), 13, 2, 1, 7),
    Retainer("trainer", "Trainer", "Rank 3 at drilling people or animals.", coins(25), 13, 2, 1, 6),
    Retainer("unskilled-worker", "Unskilled Worker", "Two strong arms, or more.",
             coins(5), 12, 2, 1, 6),
    Retainer("valet", "Valet", "Rank 1 in a surprising number of things.", coins(10), 12, 2, 1, 6),
)

LIFESTYLES = Catalogue(
    "Lifestyles",
    Due("destitute", "Destitute", "A doorway. Save Toughness, or start on half hit points.", 0),
    Due("poverty", "Poverty", "A shared bunk and grey noodles.", coins(25)),
    Due("poor", "Poor", "Your own bunk, and noodles with a flavour.", coins(50)),
    Due("working-class", "Working Class", "A door that locks and one nice thing.", coins(100)),
    Due("lower-middle-class", "Lower Middle Class", "A window, and no time to look out of it.",
        coins(200)),
    Due("middle-class", "Middle Class", "A garden, a hobby and a yearly trip off-world.",
        coins(500)),
    Due("well-off", "Well Off", "Waiters know your name.", coins(1_000)),
    Due("wealthy", "Wealthy", "You have stopped reading the prices.", coins(1_500)),
    Due("rich", "Rich", "Everything you own is plain, and cost a fortune.", coins(3_000)),
    Due("super-rich", "Super Rich", "Followed by reporters, flatterers and kidnappers.",
        coins(5_000)),
)

INVESTMENTS = Catalogue(
    "Business levels",
    Investment("level-1", "Level 1", "A stall and a sign.", coins(5_000), 1, 0),
    Investment("level-2", "Level 2", "Premises, and somebody to mind them.", coins(10_000), 2, 0),
    Investment("level-3", "Level 3", "A name around town.", coins(25_000), 3, -2),
    Investment("level-4", "Level 4", "Branches on both hemispheres.", coins(50_000), 4, -5),
    Investment("level-5", "Level 5", "A jingle that everyone hates.", coins(100_000), 5, -7),
    Investment("level-6", "Level 6", "Governments return your calls.", coins(250_000), 6, -10),
)
# fmt: on
