"""Ready-made races, and the tables that roll up a new one."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry, RollTable
from rules.dice import Roller
from rules.machinations.content.traits import TRAITS, Trait
from rules.wording import with_count

LONGEST_CHAIN = 12  # of double sixes, so that even loaded dice come to an end


@dataclass(frozen=True)
class Race(Entry):
    """A named set of traits. `traits` holds the number of picks for each trait's key."""

    traits: Mapping[str, int]
    catalogue: Catalogue[Trait] = TRAITS
    """Where those keys are looked up."""

    @property
    def facts(self) -> list[str]:
        return [with_count(self.catalogue[key].name, picks) for key, picks in self.traits.items()]


RACES = Catalogue(
    "Sample races",
    Race(
        "human",
        "Human",
        "Stubborn, quick to learn and already living wherever you are going.",
        {"adaptable": 3},
    ),
    Race(
        "urlanth-female",
        "Urlanth Female",
        "Blue-skinned heirs to a fallen empire, raised to give the orders.",
        {"adaptable": 2, "beautiful": 1},
    ),
    Race(
        "urlanth-male",
        "Urlanth Male",
        "The old empire's tall blue rank and file, desperate to distinguish themselves.",
        {"adaptable": 2, "beautiful": 1, "soldier": 1},
    ),
    Race(
        "xef",
        "Xef",
        "Philosophical clouds of tinted vapour, held in shape by their own minds.",
        {"adaptable": 1, "air": 1},
    ),
    Race(
        "kattimah",
        "Kattimah",
        "Short, broad and glassy-spined, with a scowl that means nothing.",
        {"adaptable": 1, "toxic-gas": 1, "spines": 1},
    ),
    Race(
        "hesk",
        "Hesk",
        "Ruddy, scalding-hot industrialists with one nostril and many wigs.",
        {"adaptable": 2, "boiling": 1},
    ),
)

# None is one more than the next roll.
TRAIT_COUNT: RollTable[int | None] = RollTable(
    "Number of traits",
    6,
    ((2, 3), 1),
    ((4, 5), 2),
    ((6, 8), 3),
    ((9, 10), 4),
    (11, 5),
    (12, None),
    dice=2,
)

RANDOM_TRAITS: RollTable[tuple[str, str]] = RollTable(
    "Random traits",
    100,
    ((1, 27), ("adaptable", "adaptable")),
    (28, ("dart", "cybernetics")),
    (29, ("dead-flesh", "colony")),
    (30, ("defensive-cloud", "combat-reflexes")),
    (31, ("earth", "confident")),
    (32, ("echo-location", "consort")),
    (33, ("educated", "cunning")),
    (34, ("electrosense", "chemical-feast")),
    (35, ("electroshock", "chitin")),
    (36, ("emotive", "code-body")),
    (37, ("enduring", "coils")),
    (38, ("energistic", "cold-blooded")),
    (39, ("engineered", "bioluminescent")),
    (40, ("engulf", "boiling")),
    (41, ("excess", "brother-machine")),
    (42, ("extra-action", "camouflage")),
    (43, ("fanatical", "cannot-move")),
    (44, ("fashionable", "charming")),
    (45, ("fast-metabolism", "air")),
    (46, ("fast", "ambush")),
    (47, ("faz", "ascetic")),
    (48, ("fear-attack", "avatar")),
    (49, ("fearful", "beautiful")),
    (50, ("fire-breathing", "3d-thinking")),
    (51, ("fire", "acute-hearing")),
    (52, ("fleet", "acute-sense-of-smell")),
    (53, ("flexible", "rocky")),
    (54, ("flight", "scales")),
    (55, ("flowering", "sealed-system")),
    (56, ("foot-hands", "self-protecting")),
    (57, ("frozen", "self-sustaining")),
    (58, ("fruiting", "separate")),
    (59, ("fuel-eater", "serene")),
    (60, ("fur", "sexy")),
    (61, ("gasbag", "shapeshifting")),
    (62, ("goo-body", "shell")),
    (63, ("graceful", "slow-metabolism")),
    (64, ("gregarious", "slow")),
    (65, ("heat-feeder", "small")),
    (66, ("herd-mentality", "sneaky")),
    (67, ("hi-g-adapted", "soldier")),
    (68, ("host-powers", "sonic-boom")),
    (69, ("immaterial", "spines")),
    (70, ("infrared-vision", "stalker")),
    (71, ("interface", "stone-body")),
    (72, ("intimate-of-nature", "strong-stomach")),
    (73, ("intrusive", "strong-willed")),
    (74, ("keen-sight", "strong")),
    (75, ("killer-instinct", "survival")),
    (76, ("large", "swimming")),
    (77, ("light-body", "tail")),
    (78, ("limited-shapeshifting", "tech-savant")),
    (79, ("linguist", "tech-zen")),
    (80, ("live-on", "tentacles")),
    (81, ("mind-control", "thoughtful")),
    (82, ("mindful", "tough")),
    (83, ("narrow", "tourist")),
    (84, ("natural-weapons", "toxic-gas")),
    (85, ("night-vision", "true-shapeshifting")),
    (86, ("no-vitals", "unusual-chemistry")),
    (87, ("non-combat", "uv-vision")),
    (88, ("pack-mentality", "venom")),
    (89, ("painless", "very-strong")),
    (90, ("paralytic", "very-tough")),
    (91, ("poison-resistant", "vibration-sense")),
    (92, ("poisonous", "warning-sign")),
    (93, ("power-up", "fighter")),
    (94, ("psi-power", "wary")),
    (95, ("psi-talent", "water-breathing")),
    (96, ("queen", "water")),
    (97, ("radiation-resistant", "weapon")),
    (98, ("rapid-reaction", "woo")),
    (99, ("regeneration", "worker")),
    (100, ("resilient", "zero-g")),
)


def roll_trait_count(roll: Roller) -> int:
    """Roll how many traits a race has. Each double six adds one and rolls again (M28)."""
    for extra in range(LONGEST_CHAIN):
        if count := TRAIT_COUNT.roll(roll):
            return count + extra
    return LONGEST_CHAIN + 1


def roll_trait(roll: Roller) -> str:
    """Roll a trait's key. The caller rolls again if the character cannot take it (M28)."""
    column = 0 if roll(6) <= 3 else 1
    return RANDOM_TRAITS.roll(roll)[column]
