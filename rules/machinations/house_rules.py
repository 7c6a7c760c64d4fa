"""The optional rules that a GM can switch on for a campaign."""

from rules.catalogue import Catalogue, Entry

REPEAT_TRAITS = Entry(
    "repeat-traits",
    "Any numeric trait repeats",
    "A trait that adds to a number can be picked again, and adds again (ruling M5).",
)
CONSTITUTION_FORWARD = Entry(
    "constitution-forward",
    "Constitution changes future levels only",
    "Each level keeps the Constitution bonus that it was gained with (ruling M10).",
)
DEXTEROUS_MELEE = Entry(
    "dexterous-melee",
    "Close Attack uses Dexterity",
    "Dexterity replaces Strength in Close Attack. Damage still uses Strength (ruling M19).",
)
EARLY_DEATH = Entry(
    "early-death", "Dead below -3", "Death comes at -4 hit points instead of -10 (ruling M20)."
)
TWO_ATTACKS = Entry(
    "two-attacks",
    "Both actions may be attacks",
    "Everyone can spend every action on attacking, so a turn has one attack more (ruling M27).",
)
COUNTED_NIGHTS = Entry(
    "counted-nights",
    "Healing by the night",
    "Shore leave heals nobody by itself. Count the nights and use Rest on each sheet (ruling M25).",
)
SAVINGS_TABLE_STIPEND = Entry(
    "savings-table",
    "Stipends use the Savings table",
    "A session pays 50 gp plus the Savings table's figure, instead of 100 gp a rank (ruling M40).",
)
CUMULATIVE_SHIELDS = Entry(
    "cumulative-shields",
    "Each step of a craft's shields is paid for",
    "Shields add 0.5, 1.5 and 3 to the price multiplier, instead of 0.5, 1 and 1.5 (ruling M31).",
)
AUTO_GUNS = Entry(
    "automatic-gunnery",
    "Automatic Systems include weapon controls",
    "Each pick of Automatic Systems also covers the 0.1 for one mounted weapon (ruling M35).",
)
LIFESTYLES = Entry(
    "lifestyles",
    "Lifestyles",
    "Everyone pays for a lifestyle each session, or risks starting it half starved (ruling M52).",
)
NO_CAROUSING = Entry(
    "no-carousing", "No carousing", "Money evaporates with no roll for where it went (ruling M53)."
)
RUNNING_COSTS = Entry(
    "running-costs",
    "Fuel, upkeep and travel time",
    "A voyage takes days, and a ship pays for fuel and upkeep. The book has none of these, so "
    "set your own figures from the page that plans a voyage.",
)

HOUSE_RULES = Catalogue(
    "House rules",
    REPEAT_TRAITS,
    CONSTITUTION_FORWARD,
    DEXTEROUS_MELEE,
    EARLY_DEATH,
    TWO_ATTACKS,
    COUNTED_NIGHTS,
    SAVINGS_TABLE_STIPEND,
    CUMULATIVE_SHIELDS,
    AUTO_GUNS,
    LIFESTYLES,
    NO_CAROUSING,
    RUNNING_COSTS,
)
