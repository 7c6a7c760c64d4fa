"""How the book is read where it is silent or unclear."""

from functools import partial

from rules.catalogue import Catalogue, Ruling

_ruling = partial(Ruling.numbered, "E")

ANIMALS = "Animals"
PEOPLE = "People"
SPACE = "Space"
WORLDS = "Worlds and fights"

# fmt: off
RULINGS = Catalogue(
    "Encounter rulings",
    _ruling(1, ANIMALS, "Armour",
            "The roll is 2D6-7. The size that it adds is the final one, from 1 to 20."),
    _ruling(2, ANIMALS, "Characteristics",
            "Strength and Endurance each get their own roll. Half of all animals have "
            "Intelligence 1, and half of all Killers put their +4 in Strength. Pack is never "
            "negative. Damage counts the subtype’s bonus to Strength."),
    _ruling(3, ANIMALS, "Skills",
            "Of 1D6 ranks, the subtype’s own skills take one apiece, and chance spreads what is "
            "left over all four. Melee is listed only once it has a rank."),
    _ruling(4, ANIMALS, "A scavenger’s teeth",
            "It never has two sets: teeth from the weapons table stand in for the free ones."),
    _ruling(5, ANIMALS, "Very high scores",
            "The profile has no letter past Z, which is 33. The real score is kept and used."),
    _ruling(6, ANIMALS, "Reactions",
            "An animal that waits for surprise or for numbers attacks at once when it has them. "
            "Without them it can only flee or stand, and a Pouncer flees only when surprised. "
            "A Hunter of 100 kg is the bigger, unless you give a character’s weight. What cannot "
            "move hides, and strikes only at those in reach."),
    _ruling(7, ANIMALS, "The Hills example",
            "Where the source’s sample table differs from its rules, the rules win: 1D6 appear "
            "in row 5 and 3D6 in row 12, and row 11 deals 1D6."),
    _ruling(12, ANIMALS, "Lifeless worlds",
            "They have events and nothing else. Elsewhere, an animal of no chosen type takes one "
            "from the 1D6 template."),
    _ruling(13, ANIMALS, "Tables over commentary",
            "The book’s remarks on what is likely are sometimes loose. The tables decide."),
    _ruling(8, PEOPLE, "Influence",
            "An exceptional failure loses two steps, as many as an exceptional success gains. "
            "People start Indifferent, and no throw takes them past Hostile or Helpful. As a house "
            "rule, the story can: to Sworn enemy or Devoted."),
    _ruling(9, PEOPLE, "Social checks",
            "No check affects another. A Potential Patron is rolled on the patron table. "
            "Referee’s Choice is left to you, with a button to reroll."),
    _ruling(10, SPACE, "Range",
            "Set any range that you like, and there is no Comms check. Otherwise a failed check "
            "starts the encounter one band closer."),
    _ruling(11, SPACE, "Hazards",
            "Pilot and Comms are Average checks. Flares last 1D6 hours unless you say how long. "
            "What a cargo pod holds is up to you."),
    _ruling(14, WORLDS, "An animal in a Machinations fight",
            "Size sets its Hit Dice. Each one after the first buys an advance: damage, then "
            "armour, then speed, as far as the animal has them, and after that attack, Close "
            "Defence, Ranged Defence and Toughness in turn. Its way of moving, a stinger’s Venom "
            "and a projectile’s range cost nothing."),
    _ruling(15, WORLDS, "A world’s terrains",
            "Each planet type has a list, and all on it are as likely. Exotic worlds draw three. "
            "Two types pool their lists, and are lifeless only if both are. On a deathworld the "
            "daily checks need just 4+."),
    _ruling(16, WORLDS, "Law level",
            "It is 5 more than the world’s authoritarian roll, so from 0 to 10. On a balkanised "
            "world, each state has a roll of its own."),
)
# fmt: on
