"""Everything here that can be looked up, in the shapes that a game's reference has."""

from collections.abc import Mapping, Sequence

from rules.catalogue import Catalogue, Entry, Table
from rules.encounters import animal_tables
from rules.encounters.animal_types import DIETS, SUBTYPES
from rules.encounters.attitudes import ATTITUDES
from rules.encounters.charts import Charts
from rules.encounters.event_tables import EVENTS, LIFELESS_EVENTS
from rules.encounters.habitats import TERRAINS_OF
from rules.encounters.people_tables import PATRONS, RUMOURS, STRANGERS, TRUTHS
from rules.encounters.port import BANS
from rules.encounters.rulings import RULINGS
from rules.encounters.space import RANGES
from rules.encounters.space_hazards import HAZARDS
from rules.encounters.space_tables import SPACE_CHARTS
from rules.encounters.terrains import TERRAINS, Movement
from rules.encounters.wilderness import TEMPLATES

CHARTS: Charts = {
    chart.key: chart
    for chart in (STRANGERS, PATRONS, RUMOURS, EVENTS, LIFELESS_EVENTS, *SPACE_CHARTS)
}
"""The tables that a campaign can rewrite."""

CHECKS = Catalogue(
    "Encounter checks",
    Entry("animals", "Animals", "5+ on 1D6, once on the move and once in camp, every day."),
    Entry("legal", "Legal", "Daily. On 2D6 no higher than the law level, an officer wants papers."),
    Entry("random", "Random", "Daily, on 8+."),
    Entry("patron", "Patron", "Weekly, on 9+."),
    Entry("rumour", "Rumour", "Weekly, on 7+. A quarter of them mislead."),
    Entry("routine", "Routine and scenario", "Never rolled for: use them as the story needs."),
    Entry("space", "Space", "6 on 1D6, on the way into a busy region and on the way out."),
    Entry("skill", "Skill checks", "8+ on 2D6, with skill and ability modifier. Unskilled is -3."),
    Entry("dm", "Ability modifier (DM)", "A third of the score, rounded down, less 2. At most +9."),
    Entry("influence", "Influence", "A skill check at -2. Each character has one try in a scene."),
)
CATALOGUES: Mapping[str, Catalogue[Entry]] = {
    "checks": CHECKS,
    "terrains": TERRAINS,
    "types": DIETS,
    "subtypes": SUBTYPES,
    "attitudes": ATTITUDES,
    "hazards": HAZARDS,
    "rulings": RULINGS,
}

SIZES = Table(
    "Size",
    ("2D6", "kg", "Strength, Endurance", "Dexterity"),
    [
        (size, f"{kg:,}", f"{brawn}D6" if brawn else size, f"{dexterity}D6")
        for size, (kg, brawn, dexterity) in animal_tables.SIZES.items()
    ],
)
WEAPONS = Table(
    "Weapons, and their extra dice",
    ("2D6", "Result"),
    [
        (total, ", ".join(f"{name} +{extra}" if extra else name for name, extra in row.items()))
        for total, row in animal_tables.WEAPONS.items()
    ],
)
ARMOUR = Table(
    "Armour",
    ("2D6-7 + size", "Armour"),
    [(total, animal_tables.armour_on(total)) for total in animal_tables.ARMOUR_TOTALS],
)
REACH = Table(
    "Reach",
    ("Range", "Weapons", "Average", "Difficult"),
    [(name, ", ".join(weapons), *bands) for name, weapons, *bands in animal_tables.REACHES],
)
MOVEMENT = Table(
    "Movement codes, whose number is a modifier to size",
    ("Code", "Animal"),
    [(each.name[0], each.title()) for each in Movement],
)
PLANETS = Table(
    "Terrains by planet type",
    ("Type", "Terrains"),
    [
        (planet.title(), ", ".join(TERRAINS[key].name for key in keys))
        for planet, keys in TERRAINS_OF.items()
    ],
)
TABLES: Mapping[str, Sequence[Table]] = {
    "checks": [
        *(chart.printed() for chart in (STRANGERS, PATRONS, RUMOURS)),
        Table("What the law bans", ("Law level", "Adds"), list(BANS.items())),
        TRUTHS.printed(),
    ],
    "terrains": [MOVEMENT, PLANETS, EVENTS.printed(), LIFELESS_EVENTS.printed()],
    "types": [
        *(each.printed(lambda diet: diet.name if diet else "Event") for each in TEMPLATES.values()),
        *(SIZES, WEAPONS, ARMOUR, REACH),
    ],
    "hazards": [
        *(chart.printed() for chart in SPACE_CHARTS),
        Table("Ranges", ("Band", "Distance"), list(RANGES.items())),
    ],
}
