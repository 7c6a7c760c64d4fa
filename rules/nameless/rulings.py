"""The rules in brief, and how the book is read where it is unclear.

An entry says "the app" only of what the app does. The rest is left to the table.
"""

from rules.catalogue import Catalogue, Entry, Ruling, Table
from rules.nameless.check_planning import IMPACT
from rules.nameless.vehicles import FRAMES

EARLY_KARMA = Entry(
    "karma-before-the-roll",
    "Yin and Yang before the roll only",
    "Once the dice are down, only a Second Chance can change them (ruling N5).",
)
HOUSE_RULES = Catalogue("House rules", EARLY_KARMA)

BASICS = Catalogue(
    "The basics",
    Entry(
        "check",
        "The success check",
        "Roll a d6, and succeed on your Rating or less. After a 1 or a 6, roll again: a 1 or a 6 "
        "makes it a critical success or a fumble.",
    ),
    Entry(
        "modifiers",
        "Modifiers",
        "Easy tasks are +1, +2 or +5, and hard ones −1, −2 or −5. The absurd start at −10. "
        "Someone who resists takes their Rating off yours.",
    ),
    Entry(
        "splitting",
        "Several things at once",
        "Divide a Rating into parts and roll a check for each. Modifiers then apply to every part.",
    ),
    Entry("teamwork", "Teamwork", "The best Rating in the team rolls, at +1 for every helper."),
    Entry(
        "raising-qualities",
        "Raising a Quality",
        "Each step costs the new value in DP, so going from 2 to 5 takes 12.",
    ),
    Entry(
        "brawn", "Brawn", "A fifth of Power. It adds to your blows and comes off attacks on you."
    ),
    Entry(
        "cash",
        "Cash",
        "You start with 100 Galactic Crowns (GC) for each point of your best Rating.",
    ),
    Entry(
        "development-points",
        "Development Points",
        "DP buy everything on the sheet. Each session is worth at least 5, and they keep.",
    ),
    Entry(
        "yin-and-yang",
        "Yin and Yang",
        "The GM gives Yin for wicked deeds and Yang for good ones. One shifts any check by 1, "
        "five buy a DP, and ten buy a Second Chance.",
    ),
    Entry("second-chance", "Second Chance", "Reroll one die, or take back one thing that you did."),
    Entry(
        "fights",
        "Fights",
        "Highest Nimbleness goes first, with one check a turn. Say whether you mean to hurt, knock "
        "out or kill: one success does it. A target who sees it coming can resist.",
    ),
    Entry(
        "hazards",
        "Blasts and hazards",
        "Pass Power or die. A blast has its own modifier, and your Armor adds to the check. For "
        "lightning, sickness and the like, the GM sets one.",
    ),
    Entry(
        "vehicles",
        "Vehicles",
        "Handling adds to Manage Vehicles. Armor covers the vehicle and all inside, and Hull comes "
        "off attacks on the vehicle itself. A fumble at the wheel may be an empty tank.",
    ),
    Entry(
        "liquid",
        "A liquid",
        "It seeps through any crack and can run uphill, but handles nothing. Only heat and cold "
        "can harm it.",
    ),
    Entry(
        "gas",
        "A gas",
        "It flies and seeps through any crack, but handles nothing, and is plain to see. Only cold "
        "can harm it.",
    ),
    Entry(
        "prices",
        "What things cost",
        "Give away what will not change the story. For the rest, charge the real world's price in "
        "Galactic Crowns.",
    ),
    Entry(
        "impact",
        "Impact",
        "To live through a fall or a crash, pass Power with the modifier in the table, plus "
        "Padding. A vehicle checks its Hull.",
    ),
)

TABLES = {
    "basics": [
        Table(
            "Impact",
            ("Feet or mph", "Modifier"),
            [
                ("70 or more" if speed == 70 else str(speed), f"{n:+}")
                for speed, n in IMPACT.items()
            ],
        ),
        Table(
            "Modifiers in a fight",
            ("For", "Modifier"),
            [
                ("Cover", "−1, −2 or −5"),
                ("Fog or darkness", "−1, −2 or −5"),
                ("A fast target", "−1, −2 or −5"),
                ("Strange footing, such as water, orbit or a driver's seat", "−1, −2 or −5"),
                ("A huge or a tiny target", "1, 2 or 5, either way"),
                ("Shooting or throwing from near or far", "1, 2 or 5, either way"),
            ],
        ),
    ],
    "vehicle-parts": [
        Table(
            "Chassis",
            ("Size", "Handling", "Hull", "Passengers"),
            [(each.name, each.handling, each.hull, each.passengers) for each in FRAMES.values()],
        )
    ],
}

RULINGS = Catalogue(
    "Rulings",
    Ruling(
        "n1",
        "N1. Reading the die",
        "The target is the Rating with its modifiers, however high or low that is. A 1 or a 6 "
        "calls for one confirming die. If that does not confirm, the first die is compared with "
        "the target like any other.",
        "Checks",
    ),
    Ruling(
        "n2",
        "N2. Lucky and Unlucky",
        "A 1 or a 6 confirms, and points of luck add 5, 4, 3 and 2 in that order. Lucky does so "
        "for criticals and Unlucky for fumbles, so one character can have both.",
        "Checks",
    ),
    Ruling(
        "n3",
        "N3. Gifted and Inept",
        "Each point is an extra die. Gifted keeps the lowest, and Inept keeps the highest on "
        "every check. Only the die that is kept can call for confirming, which is always a single "
        "die. The app allows 20 points of either.",
        "Checks",
    ),
    Ruling(
        "n4",
        "N4. Narcolepsy",
        "A kept 5, and with more points a 4, 3 or 2, calls for a confirming die, read as for a "
        "fumble and with Unlucky. If it confirms, you fall asleep and the action is lost.",
        "Checks",
    ),
    Ruling(
        "n5",
        "N5. Shifting a check",
        "Sixth Sense, Yin and Yang move the target, and never undo a critical, a fumble or sleep. "
        "Anyone can spend Yin or Yang on anyone's check, even after the roll. The app adds Sixth "
        "Sense to your own checks and to your Defence. A Rating is split before modifiers, into "
        "parts of at least 1. A team uses its best Rating, +1 for each of the others, and the "
        "dice of whoever rolls. Magic needs a Focus check first, with all the same modifiers. "
        "After each use of a Malignant Gift, the app rolls the better of Power and Focus.",
        "Checks",
    ),
    Ruling(
        "n6",
        "N6. Yin and Yang",
        "An award cancels its opposite point for point, and you keep the rest. With Jekyll and "
        "Hyde you keep both, and can pay with a mixture.",
        "Rewards",
    ),
    Ruling(
        "n7",
        "N7. A new character",
        "You place 17 Quality points, at least 1 in each. You have one Second Chance and 20 DP, "
        "plus your hoses, plus either the Intellect that you placed or a Hobby at 3. Unspent DP "
        "keep. A gas has 5 fewer, and a point of wingless Flight. The GM can change both budgets, "
        "and ban or require entries. Creation ends when a character's first session opens.",
        "Characters",
    ),
    Ruling(
        "n8",
        "N8. Brawn, Cash and Qualities",
        "Brawn is a fifth of Power, rounded down, plus Amass. Cash is 100 times the highest "
        "Rating when creation ends, and a DP buys 100 more. Each step of a Quality costs its new "
        "value, not counting Enlarge or Shrink, and there is no ceiling.",
        "Characters",
    ),
    Ruling(
        "n9",
        "N9. Skills",
        "Free points are fixed when creation ends, so raising a Quality later adds none, and "
        "neither does buying off Naïve. Naïve starts them at 1. A skill that you lack is rolled "
        "at 0, and an ability that you lack cannot be rolled. Science stands in for Doctor or "
        "Repair when it is higher.",
        "Characters",
    ),
    Ruling(
        "n10",
        "N10. Regimen",
        "Of all the DP earned since you took it, half, rounded down, is kept for the Rating that "
        "you named. The app refuses a purchase that would dip into them.",
        "Characters",
    ),
    Ruling(
        "n11",
        "N11. Half prices",
        "A companion costs the full 5. It has no DP, Second Chance, Yin or Yang: you pay half for "
        "what it gets, and receive half for its hoses. In the app it cannot have a companion, a "
        "shape or a vehicle. An Object halves a skill, an ability or an endowment, but not a "
        "Quality, a Companion or a Vehicle, and a body weapon that is an Object uses Melee "
        "Weapons. Halvings multiply, and each step is rounded up once.",
        "Characters",
    ),
    Ruling(
        "n12",
        "N12. Changes in play",
        "A new hose needs the GM's approval. Buying one off repays its bonus, a point at a time "
        "if it has points. A higher tier costs the difference. An exclusion works both ways. A "
        "downgrade's bonus can go only on that vehicle's upgrades, and one that is not permanent "
        "can be repaid. A replaced engine refunds nothing, and one that was a downgrade is "
        "repaid.",
        "Characters",
    ),
    Ruling(
        "n13",
        "N13. Who goes first",
        "Most Quick Draw goes first, then highest Nimbleness, and ties act together. A turn is "
        "one check, unless you split it or are ambidextrous.",
        "Fights",
    ),
    Ruling(
        "n14",
        "N14. Attacks",
        "Add the Damage Modifier, and for Brawl or Melee Weapons your Brawn. Take off any "
        "resistance, and the defender's Brawn, Armor, Speedy and Sixth Sense, which a sheet sums "
        "as Defence. A vehicle adds its Armor for those inside, and its driver can resist with "
        "Manage Vehicles. Resisting takes warning and the GM's consent. There are no hit points: a "
        "success does what you declared, if the GM agrees. An injury stays on the sheet, and a "
        "knockout ends with the fight. Against an ability that is used to do no harm, only "
        "resistance and Sixth Sense count. Heavy weapons are resisted with Nimbleness, and "
        "where the book leaves resistance to the GM, Magic meets Focus and Psychokinesis meets "
        "Power or Nimbleness. Anyone in a blast passes Power, with its modifier and their Armor, "
        "or dies.",
        "Fights",
    ),
    Ruling(
        "n15",
        "N15. Ambidexterity",
        "Either double Brawl before splitting it, or make one more weapon attack for each point.",
        "Fights",
    ),
    Ruling(
        "n16",
        "N16. The shop",
        "The book's price list is missing, so the GM makes every ware: a name and a price in "
        "Galactic Crowns, and perhaps a skill, a Damage Modifier and an area. A Rich character "
        "can ask the GM for anything free. Ammunition, Burst Fire and Thaumaturgical Energy have "
        "no rules, and are left out.",
        "Rewards",
    ),
    Ruling(
        "n17",
        "N17. Awards",
        "Everyone who takes part gets at least 5 DP when the session ends, and bonuses come on "
        "top. The GM can also give anything on the sheet for nothing.",
        "Rewards",
    ),
    Ruling(
        "n18",
        "N18. Shapes and copies",
        "Every shape shares the mind: Intellect, Focus, Guile, paid skills, abilities, and Gifted "
        "in any of those. It shares Jekyll and Hyde, Lucky, Magical, mental weapons, Polyglot, "
        "Regeneration, Sixth Sense and Skeptic, and each hose that is marked for all shapes. "
        "The rest is bought shape by shape from the same DP. The app lists companions and "
        "vehicles once for all shapes. A copy cannot Multiply, and draws on the original's DP, "
        "Second Chances, Yin and Yang. When one dies, the GM takes away the point.",
        "Characters",
    ),
    Ruling(
        "n19",
        "N19. Bad Odor and Grotesque Appearance",
        "A 1 on Charm or Guile is only ever compared with the target, even if you are Lucky. At "
        "the lower tier, your own species does not mind.",
        "Checks",
    ),
    Ruling(
        "impacts",
        "Impacts",
        "Round the feet or mph down to a row of the table. Under 10 there is no check. Failure "
        "kills.",
        "Fights",
    ),
    Ruling(
        "chassis",
        "Big chassis",
        "The book prints the two largest chassis as bonuses, but lists them with the upgrades. "
        "Here they cost 5 and 10 DP.",
        "The book",
    ),
    Ruling(
        "names",
        "Names",
        "Physical Impairment and Language Barrier have other names in the book.",
        "The book",
    ),
)
