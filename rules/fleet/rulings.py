"""How the book is read where it is silent or unclear."""

from functools import partial

from rules.catalogue import Catalogue, Ruling

_ruling = partial(Ruling.numbered, "F")

BUILD = "Building a ship"
TURNS = "Turns and movement"
DICE = "Rolls and Boosts"
HARM = "Attack and damage"
SQUADS = "Squadrons and marines"
PORT = "Between battles"

# fmt: off
RULINGS = Catalogue(
    "Fleet rulings",
    _ruling(15, BUILD, "The column",
            "Every rank from the hull’s top one down to +1 holds exactly two skills. Only weapons, "
            "squadrons and marines can be taken again. Stunts are free of refresh, need not all "
            "be chosen, and do not repeat, though Dependable can be had twice."),
    _ruling(16, BUILD, "Smallest hulls",
            "Hull 2 for a Medical Bay. Hull 3 for drones, a Repair Bay, Shuttles and Superluminal. "
            "Hull 4 for squadrons, the gravity generator and the two bombardment stunts."),
    _ruling(17, BUILD, "Skills that it lacks",
            "A ship without Engines, Sensors, Systems or Crew can still roll them, at +0."),
    _ruling(19, BUILD, "Stations",
            "A character who is better at a system than the ship is adds 1 to its rolls. Range and "
            "Boosts stay as they are. The five games have no Fate skills, so the table agrees on "
            "a rank for the station."),
    _ruling(20, BUILD, "Four stunts",
            "A Psyberbrain has two actions of its own, at +3, on any system that works. Auxiliary "
            "Systems quiets a consequence for one battle, and its slot stays full. A decoy is good "
            "for one exchange and undoes no earlier hit. Tactical Genius works once an exchange."),
    _ruling(21, BUILD, "Slips of the pen",
            "Boosts are spent, not expanded. The first phase is Strategy. Stunts come from "
            "Systems, not Shields. Sensor drones reach one zone. A zone has no fixed size."),
    _ruling(3, TURNS, "Extra actions",
            "The first action past the free ones rolls at -1, the second at -2, and so on. One "
            "that needs no roll counts too, except in the Special phase."),
    _ruling(6, TURNS, "Who goes next",
            "The best Tactics opens the battle, and dice break a tie. From then on each ship names "
            "the next, also from one phase into another. A battle ends when one side is left."),
    _ruling(7, TURNS, "Full speed",
            "An Engines total of 1 or 2 adds a zone and 3 or more adds two, up to three in all. "
            "The same total must reach the difficulty of any zone that is entered or left. A ship "
            "whose Engines are disabled stays where it is."),
    _ruling(22, TURNS, "Evading",
            "It takes an action and no roll, and holds until the exchange ends. Its -2 is on "
            "Beams, Torpedoes and Flack, and on nothing else."),
    _ruling(1, DICE, "Boost pools",
            "Each slot has a pool, which is full when a battle starts unless the system is down. "
            "Combat drones have one, and other drones do not. No roll takes more than two Boosts."),
    _ruling(2, DICE, "Replenishing",
            "Only an empty pool, for an action and that system’s use in the exchange. A tie or a "
            "success brings back one Boost and style two, never more than the rank. Like any "
            "unopposed advantage, it is against 2."),
    _ruling(24, DICE, "Spending on a roll",
            "Boosts and invokes come after the dice. The two sides take turns until both let the "
            "roll stand, and one with nothing to spend or to gain is not asked. What Fate calls a "
            "boost is an opening here, to keep it apart from a system’s Boosts."),
    _ruling(28, DICE, "Fate points",
            "A point that is spent on an enemy’s aspect or consequence goes to that enemy when the "
            "battle ends. A compel earns the ship a point, or costs it one to refuse, and an enemy "
            "that proposes it pays one. The third aspect of arrears earns nothing, and costs "
            "nothing to propose, until the debt is paid."),
    _ruling(25, DICE, "Scans and secrets",
            "An unopposed scan is against 0, and its target sees the roll before choosing to "
            "oppose. Each shift answers one question, for the whole side. The crew’s own ships "
            "are open to every player, and a faction’s rolls show only their totals. An enemy who "
            "disables one of its systems names a kind, and loses the say if it has none."),
    _ruling(4, HARM, "Defence",
            "A ship’s Tactics dice are rolled once an exchange and kept. What is spent on them "
            "helps against one attack. Electronic warfare gets a new Sensors roll each time. "
            "Defence is free, but opposing a scan takes an action."),
    _ruling(5, HARM, "Reserves",
            "Flack or combat drones that have not fired can be held back, on the ship’s Weapons "
            "turn or when it is attacked before then. Each then meets one attack or one flight of "
            "shuttles, for no action. Flack Boosts are no help in attacking a starship."),
    _ruling(8, HARM, "Tracks and consequences",
            "Weapons harm Structure, and electronic warfare harms Systems. A Systems consequence "
            "disables one slot, which cannot be Crew, Structure or Systems. There is at most one "
            "extra consequence of each severity, shared by the tracks that grant it."),
    _ruling(11, HARM, "Repairs under fire",
            "In each Special phase, launched repair drones can try one Structure box for free, and "
            "a Medical Bay one Crew box for an action. The roll is against the box’s number. "
            "Consequences wait until the battle is over."),
    _ruling(14, HARM, "Escape pods",
            "Missing the roll by 1 or 2 means a Moderate consequence, and by more a Severe one."),
    _ruling(26, HARM, "Taken out",
            "The track is filled, and is back in service when its boxes are repaired. No repair "
            "can bring back a ship that lost its Structure. Fate points that were bid to name a "
            "consequence reach the other ship when the battle ends."),
    _ruling(9, SQUADS, "Boarding",
            "Getting aboard takes one shift, and Armoured Carriers helps with that alone. The "
            "fight begins in the next exchange, with both blows falling at once. A ship is "
            "captured when its Crew and all its marines at home are taken out."),
    _ruling(18, SQUADS, "Squadrons",
            "They act from the exchange after their launch, with no crew action and no Boosts, "
            "and cross zones whose difficulty is within their skill. In their carrier’s zone they "
            "can add one of their boxes to each hit on it. Bombers cannot fire at a ship that "
            "they stick to. A carrier holds hulls adding up to 2 less than its own."),
    _ruling(23, SQUADS, "Squads of marines",
            "Each slot is a squad, with its own boxes and one consequence. Boarders harm whoever "
            "stood against them, unless they went for the systems."),
    _ruling(27, SQUADS, "After the corridors",
            "Each body of defenders strikes back once an exchange. A captured ship’s squads give "
            "up. One squad of its captors takes the helm, and the rest guard it until their own "
            "ship is in its zone. Boarders are lost with a ship that is destroyed, and go home if "
            "it concedes. Disabling a slot keeps its squadron or its marines out of action only "
            "while they are on their own ship."),
    _ruling(29, SQUADS, "Prizes",
            "A ship that still has a prize crew when the battle ends passes to the owner of those "
            "marines, and its stations are emptied. One that its own side took back does not."),
    _ruling(10, PORT, "Repairs",
            "Nothing mends by itself. A failed roll still repairs, a step of time slower for each "
            "missing shift, and every bonus adds up. A consequence waits for the boxes of its own "
            "track. Lost crew and marines are replaced with Resources. The app tells the time "
            "that it takes, and keeps no clock."),
    _ruling(12, PORT, "Maintenance",
            "A payer’s Resources total, if above 0, comes straight off the bill. So does each "
            "point of Wealth stress, which the table notes by hand. A month of trading costs less "
            "by the rank of Cargo Holds."),
    _ruling(13, PORT, "Cargo",
            "The book stops short of prices, so there are none. A ship carries its rank in Cargo "
            "Holds, and 2 more in pods. Pods earn no discount."),
)
# fmt: on
