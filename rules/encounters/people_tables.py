"""The three D66 tables: who turns up, who is hiring, and what is being said."""

from rules.encounters.charts import REFEREES_CHOICE, Chart

# fmt: off
PATRONS = Chart("patrons", "Patrons", "D66", (
    "Agent", "Athlete", "Barbarian", "Belter", "Broker", "Bureaucrat",
    "Celebrity", "Colonist", "Con Artist", "Corporate Executive", "Courier", "Diplomat",
    "Drifter", "Educator", "Entertainer", "Financier", "Fugitive", "Hijacker",
    "Hunter", "Marine", "Mercenary", "Merchant", "Navy", "Noble",
    "Physician", "Pirate", "Politician", "Rogue", "Scientist", "Scout",
    "Smuggler", "System Defense Officer", "Technician", "Terrorist", "Tourist", REFEREES_CHOICE,
))
UNDERCOVER = ("Con Artist", "Fugitive", "Hijacker", "Pirate", "Rogue", "Terrorist")
"""The patrons who would not say what they are."""
STRANGERS = Chart("random", "Random encounters", "D66", (
    "Adventurers", "Alien Starship Crew", "Ambushing Brigands",
    "Bandits", "Beggars", "Belters",
    "Drunken Crew", "Fugitives", "Government Officials",
    "Guards", "Hunters and Guides", "Law Enforcers on Patrol",
    "Local Performers", "Maintenance Robots", "Merchants",
    "Military Personnel on Leave", "Noble with Retinue", "Peasants",
    "Political Dissident", "Potential Patron", "Public Demonstration",
    "Religious Pilgrims", "Reporters", "Researchers",
    "Riotous Mob", "Security Troops", "Servant Robots",
    "Soldiers on Patrol", "Street Vendors", "Technicians",
    "Thugs", "Tourists", "Traders",
    "Vigilantes", "Workers", REFEREES_CHOICE,
), leads={"Potential Patron": PATRONS.key})
# fmt: on

HEARSAY = (
    # How many rows it fills, what it is, and whether it can be trusted.
    (2, "A little background", True),
    (3, "The big picture", True),
    (1, "An outright lie", False),
    (3, "Roughly where something is", True),
    (1, "Something useful", True),
    (1, "A fact that matters", True),
    (1, "Bait for a trap", False),
    (1, "A pointer to one library entry", True),
    (2, "A pointer to general reading", True),
    (2, "A big fact", True),
    (2, "A small fact", True),
    (2, "Skewed figures", False),
    (3, "A slanted history", False),
    (1, "A red herring", False),
    (1, "A plain clue", True),
    (1, "A half-truth", False),
    (1, "Sound advice on what to do next", True),
    (2, "Background in detail", True),
    (2, "Exactly where something is", True),
    (1, "What a local word means", True),
    (2, "A clue in disguise", True),
    (1, REFEREES_CHOICE, True),
)
RUMOURS = Chart(
    "rumours",
    "Rumours",
    "D66",
    tuple(rumour for rows, rumour, _ in HEARSAY for _ in range(rows)),
    notes={rumour: "False or misleading." for _, rumour, is_true in HEARSAY if not is_true},
)

TRUTHS = Chart(
    "truths",
    "The twist behind a job",
    "1D6",
    (
        "It is all just as the patron says.",
        "The patron blames the wrong party.",
        "The patron knows better, and is lying.",
        "Someone whom nobody suspects is behind it.",
        "The supposed victim set it all up.",
        "There is no mystery, only an underling’s swindle.",
    ),
)
