"""The rules in brief, and how the book is read where it is unclear.

An entry says "the app" only of what the app does. The rest is left to the table.
"""

from rules.catalogue import Catalogue, Entry, Ruling, Table
from rules.mother.weapons_and_equipment import ROUNDS

BASICS = Catalogue(
    "The basics",
    Entry("accuracy", "Accuracy", "Added to every attack."),
    Entry("intellect", "Intellect", "Added when you notice, know, plan, persuade or repair."),
    Entry("physique", "Physique", "Added to feats of strength, speed and stamina."),
    Entry("rolls", "Rolls", "Add an ability to 2d12, and reach the threshold that Mother sets."),
    Entry(
        "turns",
        "Turns",
        "A fight gives you four actions a turn. Moving, attacking, reloading, swapping weapons "
        "and picking something up take one each. The order is a d20 plus your best ability, "
        "highest first.",
    ),
    Entry(
        "distances",
        "Distances",
        "A person fills a circle 4 ft across, reaches 4 ft for 1d2 physical damage, and moves "
        "8 ft an action. Measure from the edge of a circle.",
    ),
    Entry(
        "endurance",
        "Endurance",
        "You start with 4. At 0 you are destabilized, and fight for your life a turn at a time. "
        "After a fight you regain 1d6. Somewhere safe, Mother may allow a d8, d10, d12 or d20.",
    ),
    Entry(
        "stability",
        "Stability and loss",
        "Each turn at 0 is a coin toss for a point of stability or of loss. With 3 stability you "
        "get up at 1 endurance. With 5 loss you are gone for good.",
    ),
    Entry(
        "natural-armor",
        "Natural Armor",
        "An armored creature takes half, rounded up, from any weapon that does not pierce.",
    ),
    Entry(
        "acid",
        "Acid",
        "Xenomorphs and a few other things spray acid when they are lost. Finish one with "
        "incendiary damage, and its spray is halved, rounding down to at least 1.",
    ),
    Entry(
        "slots",
        "Slots",
        "You have 4 for weapons and 4 for equipment, and up to 6 magazines go with each weapon.",
    ),
    Entry(
        "xp",
        "XP",
        "The only currency. It buys abilities, endurance, assets and objects, and keeps for as "
        "long as you like.",
    ),
)

TABLES = {
    "basics": [
        Table(
            "Advancement",
            ("What", "XP"),
            [("An ability point", 21), ("An endurance point", 24), ("An asset", 64)],
        ),
        Table(
            "The number to hit",
            ("Part", "Adds"),
            [
                ("The target", "12, less half its width in feet"),
                ("Each full 2 ft away", 1),
                ("A small weapon", 2),
                ("A large weapon", 5),
                *(
                    (f"{shot} shot, spending {rounds}".capitalize(), rounds)
                    for shot, rounds in ROUNDS.items()
                ),
                ("Pinpoint", 12),
            ],
        ),
    ]
}

RULINGS = Catalogue(
    "Rulings",
    Ruling(
        "h1",
        "H1. A new character",
        "Five points go over the three abilities, at least 1 each. Mother sets the starting XP "
        "and any free assets, and a change reaches everyone who has not yet played. You take at "
        "least one liability, never the same one twice. A second earns a free asset, and a third "
        "earns nothing. The app rolls a d20 down the printed list, again if the result is not "
        "allowed, and remembers the roll.",
        "Characters",
    ),
    Ruling(
        "h2",
        "H2. Repeating an asset",
        "Agile, Inventory Access, Leader and Modifications say nothing of repeats, so each is "
        "taken once. The others have the limits shown on their cards. Self-Improvement cancels a "
        "liability, and the free asset that it earned stays.",
        "Characters",
    ),
    Ruling(
        "h3",
        "H3. Prices",
        "Surcharges and discounts are added to the list price, which never falls below 1. Costly "
        "and Inventory Access leave ammunition alone. Only what you had before a purchase counts. "
        "Advances never rise in price, and a point of endurance raises what you have as well as "
        "your maximum. They are bought outside a fight. Objects need an open shop: it starts open, "
        "and Mother closes it when the crew is far from one. Nothing is sold back, though a "
        "mistake can be returned unused.",
        "XP",
    ),
    Ruling(
        "h4",
        "H4. XP for enemies",
        "Each enemy is divided on its own among those who fought, the fallen included, rounding "
        "up. Then the app rolls for each character: Efficient doubles, Inefficient halves, "
        "rounding up, and Reduced Rations takes off 5, leaving at least 1. It is paid as soon as "
        "Mother logs it. Her own awards are not modified. An Ovomorph that hatches is worth "
        "nothing.",
        "XP",
    ),
    Ruling(
        "h5",
        "H5. Slots",
        "You have four of each kind. The worst liability sets the number, and then Backpack or "
        "Holster adds to it. A large weapon or a turret fills 2, an Exo-Suit 3, ammunition none "
        "and anything else 1. The app refuses whatever would not fit. A turret keeps its slots "
        "while it is set up, so that it can always be packed. Unarmored rules out the six armors, "
        "but not the Exo-Suit.",
        "Objects",
    ),
    Ruling(
        "h6",
        "H6. Ammunition",
        "A weapon comes loaded. You can have six magazines for it, counting the loaded one, or "
        "ten for a Net Gun or Spear Gun. A grenade is a magazine. Modifications doubles what a "
        "magazine holds and allows three, except for grenades and predator weapons. Reloading is "
        "an action, and the app throws away what was left in the old magazine. A refill fills one "
        "turret, or all of an Exo-Suit.",
        "Objects",
    ),
    Ruling(
        "h7",
        "H7. Rolls and rerolls",
        "Reaching the threshold succeeds, and a tie between two rollers is rolled again. Doubling "
        "and halving apply to ability points: all doubling first, then halving, rounded up. Each "
        "liability that can fail a roll outright is rolled first, once for the action. "
        "Opportunist and Lucky give one reroll each, and only Lucky helps an outright failure. "
        "The app tries Opportunist, then Mechanic, then Lucky.",
        "Rolls",
    ),
    Ruling(
        "h8",
        "H8. The number to hit",
        "Add the target's size, the distance from edge to edge, the weapon's size and the shot. "
        "Bare hands leave out the last two. Two twelves always hit, but nothing hits beyond its "
        "range. A blast or a cone is one roll, compared with each target's own number. What a "
        "pinpoint shot does is up to Mother.",
        "Rolls",
    ),
    Ruling(
        "h9",
        "H9. Bursts and barrages",
        "The book does not say what more rounds do. Here one roll decides them all, and a hit "
        "rolls damage for every round and counts as a single wound. A miss spends the rounds too, "
        "and the magazine must hold enough. A jam is rolled once, before the attack, and costs "
        "no rounds.",
        "Rolls",
    ),
    Ruling(
        "h10",
        "H10. The order of damage",
        "Roll the dice. Strategist and Critical Strike multiply, Visually Impaired halves, Weak "
        "takes off 1, the defender halves, and Fragile adds 1. A creature's own Armor halves "
        "weapons that do not pierce, rounding up, and never bare hands. Piercing does nothing to "
        "armor that is worn. A Harvester ignores it all.",
        "Wounds",
    ),
    Ruling(
        "h11",
        "H11. Armor and repairs",
        "One armor is active at a time. It halves its own type of damage, rounding down to at "
        "least 1, and spends a use only when that makes a difference. Its penalty comes off the "
        "total of a Physique roll, down to 1. Broken things still fill their slots. An Intellect "
        "roll against Mother's threshold restores every use, except for an Adrenaline Boost, a "
        "Pheromone Masker, or anything that a Destructive character has carried. You can repair a "
        "crewmate's things, or the locker's, without carrying them.",
        "Objects",
    ),
    Ruling(
        "h12",
        "H12. Turns",
        "Initiative is a d20 and your best ability, rolled once a fight, with another d20 for "
        "ties. Indecisive leaves two actions, and Dexterous adds to that. Slow and Fast add "
        "together. Like enemies share one roll. Attacking with another weapon than last time costs "
        "an action for the swap.",
        "Rolls",
    ),
    Ruling(
        "h13",
        "H13. Stability and loss",
        "Endurance stops at 0, and more damage does nothing. Once a turn, however few actions you "
        "have, you toss for a point of stability or of loss. Three stability revives you with 1 "
        "endurance and clears both counts. Five loss is for ever. Infirm swaps the two numbers. "
        "First-Aid is no use until you are stable. Mother can declare an enemy lost at once.",
        "Wounds",
    ),
    Ruling(
        "h14",
        "H14. What carries over",
        "A fight ends when nobody is destabilized. Survivors then regain 1d6, and passing effects "
        "end. XP, endurance, objects, rounds and uses all stay as they are between sessions. "
        "Ending a session heals nobody and is worth no XP.",
        "Wounds",
    ),
    Ruling(
        "h15",
        "H15. Turrets and consumables",
        "A turret takes a turn after its owner's, even if they are down, and an enemy's rolls its "
        "own initiative. It fires six rounds at one target, each with its own chance of 1d4 "
        "physical damage. An Adrenaline Boost is gone after its eighth action: the tracker "
        "counts them all, and outside a fight the app counts rolls. A Pheromone Masker is gone "
        "when the next fight ends, even if you put it away.",
        "Objects",
    ),
    Ruling(
        "creatures",
        "Eggs and other creatures",
        "A Facehugger that hatches rolls its own initiative, and acts in that round. An egg "
        "ignores even the attacks of someone with a Pheromone Masker. Each bite of a Mudbug takes "
        "off another 2 ft. A Lion-Worm's spray is centred on the worm. The app tells Mother when a "
        "Gro'Tye may push or a Mala'Kak may take a weapon, and she carries it out.",
        "The book",
    ),
    Ruling(
        "misprints",
        "Misprints",
        "The Giant Hawk has Physique 2, not 20. The Infiltrator, whose abilities are missing, has "
        "3 in each. The Spitter spits 1d4 acid at 30 ft or strikes for 1d6 at 6 ft. The Smart "
        "Disk reaches 64 ft. The Net Gun is escaped with Physique.",
        "The book",
    ),
    Ruling(
        "names",
        "Names",
        "The liabilities shown as Distractible and Unarmored are the fifth and twelfth in the "
        "book, where they have other names.",
        "The book",
    ),
)
