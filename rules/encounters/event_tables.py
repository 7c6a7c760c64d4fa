"""Prompts for events. The book leaves them to the referee, so these are the project's own."""

from rules.encounters.charts import Chart

EVENTS = Chart(
    "events",
    "Events",
    "2D6",
    (
        "A quake opens a rift across the route",
        "A migration blocks the way for hours",
        "Spores drift in and clog every filter",
        "An abandoned camp, with the table still laid",
        "A fresh kill, whose owner is not far off",
        "A storm closes in, and shelter is scarce",
        "A plant that turns to follow voices",
        "A nest of eggs, one of them hatching",
        "A sudden surge of water, mud or sand",
        "A carved pillar that is on no map",
        "Every animal falls silent at once",
    ),
)
LIFELESS_EVENTS = Chart(
    "lifeless-events",
    "Events on a lifeless world",
    "2D6",
    (
        "A meteorite strikes within sight",
        "A sealed hatch, warm to the touch",
        "A vent blasts out gas and grit",
        "A thin crust over a deep hollow",
        "Charged dust coats visors and seals",
        "A slope gives way underfoot",
        "Compasses spin and radios howl",
        "Bootprints that lead out and never back",
        "A radiation alarm, with minutes to find shade",
        "A crashed probe, still transmitting",
        "Crystals that ring when light touches them",
    ),
)
