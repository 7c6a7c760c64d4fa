"""Every stat block, in the book's order.

Stored data refers to the keys, which are made from the names here: a new spelling is a new key.
"""

from dataclasses import replace
from typing import Any

from rules.catalogue import Catalogue
from rules.mother.enemy import Enemy, Group
from rules.mother.weapons_and_equipment import EQUIPMENT, TURRET_XP, Turret

Abilities = tuple[int, int, int]
"""Accuracy, Intellect and Physique."""
Body = tuple[int, int, int, str]
"""Area, speed, reach and bodily damage."""

ACID_RESISTANT = "acid-resistant-armor"
FIRE_RESISTANT = "incendiary-resistant-armor"
BALLISTIC = "ballistic-armor"
ACIDIC = "acid or physical"
FIERY = "incendiary or physical"

PREDATOR_RULES = (
    "Attackers halve their Accuracy (round up) if it is at full endurance or has yet to deal "
    "damage, and quarter it (round down, minimum 1) if both hold. Brought to 1 endurance, it "
    "spends an action to self-destruct: as its next turn starts, it and all else in a 60 ft "
    "circle around it take 3d12 incendiary, unless it is lost first."
)
SYNTHETIC_RULES = "Xenomorphs leave it alone until it interacts with one of them."
XENOMORPH_RULES = "Acid cannot harm it. It overlooks a synthetic that has left all xenomorphs be."
FACEHUGGER_RULES = (
    "It lands two hits at most before it is destabilized, each costing the victim half their "
    "maximum endurance (round up). Destabilizing a victim destabilizes it too. None of this "
    "applies against synthetics, xenomorphs, exo-suits or any auto-turret."
)
STING = "Anyone it hits must beat it in a Physique roll or suffer 1d2 more physical damage."


def _enemy(
    group: Group,
    name: str,
    abilities: Abilities,
    endurance: str,
    xp: int,
    body: Body,
    summary: str,
    **traits: Any,
) -> Enemy:
    """Return a stat block whose key is made from its name."""
    key = name.lower().replace("'", "").replace(" ", "-")
    figures = (*abilities, endurance, xp, *body)
    return Enemy(key, name, summary, group, *figures, **traits)


# fmt: off
def _human(
    name: str, abilities: Abilities, endurance: str, xp: int, summary: str,
    *weapons: str, worn: str = "",
) -> Enemy:
    """Return a human enemy, with the body that all humans have."""
    return _enemy("Humans", name, abilities, endurance, xp, (4, 8, 4, "1d2"), summary,
                  weapons=weapons, worn=worn)


def _creature(
    name: str, abilities: Abilities, endurance: str, xp: int, body: Body, summary: str,
    **traits: Any,
) -> Enemy:
    """Return a stat block in the Creatures group."""
    return _enemy("Creatures", name, abilities, endurance, xp, body, summary, **traits)


def _predator(
    rank: str, abilities: Abilities, endurance: str, xp: int, *weapons: str, worn: str = "",
) -> Enemy:
    """Return a predator, with the body and the rules that all predators have."""
    enemy = _enemy("Predators", rank, abilities, endurance, xp, (4, 10, 4, "1d4"), PREDATOR_RULES,
                   weapons=weapons, worn=worn)
    return replace(enemy, name=f"Predator {rank}")


def _synthetic(
    model: str, abilities: Abilities, endurance: str, xp: int, speed: int, damage: str,
    *weapons: str, worn: str = "",
) -> Enemy:
    """Return a synthetic, with the rules that all synthetics have."""
    enemy = _enemy("Synthetics", model, abilities, endurance, xp, (4, speed, 4, damage),
                   SYNTHETIC_RULES, weapons=weapons, worn=worn)
    return replace(enemy, name=f"{model} Synthetic")


def _xenomorph(
    caste: str, abilities: Abilities, endurance: str, xp: int, body: Body,
    acid: str, acid_area: int, special: str = "", **traits: Any,
) -> Enemy:
    """Return a xenomorph, which is immune to acid and sprays it when it is lost."""
    summary = f"{special} {XENOMORPH_RULES}".strip()
    return _enemy("Xenomorphs", caste, abilities, endurance, xp, body, summary,
                  acid=acid, acid_area=acid_area, immune="acid", **traits)


ENEMIES = Catalogue(
    "Bestiary",
    _human("Civilian", (1, 2, 1), "4d2", 11, "Has no weapon, no armor and a poor aim."),
    _human("Cultist", (2, 2, 1), "4d2", 14, "Fights bare-handed, with some cover against acid.",
           worn=ACID_RESISTANT),
    _human("Demolitionist", (1, 2, 3), "5d2", 42, "Aims badly, and every weapon burns.",
           "explosive-grenades", "flamethrower", "laser", worn=FIRE_RESISTANT),
    _human("Hacker", (1, 3, 1), "4d2", 28, "A poor shot whose grenades slow their targets.",
           "laser", "pistol", "shock-grenades"),
    _human("Mercenary", (2, 1, 3), "5d2", 40, "Armored, and most dangerous at close quarters.",
           "explosive-grenades", "shotgun", "submachine-gun", worn=BALLISTIC),
    _human("Scientist", (2, 3, 1), "4d2", 38, "Shoots from afar and burns whatever comes near.",
           "flamethrower", "laser", "pistol", worn=ACID_RESISTANT),
    _human("Security Officer", (2, 1, 3), "4d2", 38, "Throws grenades that cost targets actions.",
           "pistol", "sonic-grenades", worn=BALLISTIC),
    _human("Sniper", (3, 2, 1), "4d2", 45, "Unprotected, but aims well with two piercing rifles.",
           "plasma-rifle", "sniper-rifle"),
    _human("Specialist", (2, 2, 2), "5d2", 43, "Carries two large guns, both of which pierce.",
           "plasma-rifle", "smartgun", worn=FIRE_RESISTANT),
    _human("Survivor", (3, 2, 3), "5d2", 15, "Accurate and strong, but empty-handed."),

    _creature("Arachnoid", (3, 2, 4), "14d2", 37, (6, 12, 8, "1d6"),
              "Fast, accurate and armored, and can attack with acid.",
              armored=True, damage_type=ACIDIC),
    _creature("Begemot", (1, 2, 4), "16d2", 25, (10, 10, 6, "2d4"),
              "Aims poorly, but hits hard and lasts."),
    _creature("Bhuhlagh", (1, 2, 4), "18d2", 27, (12, 12, 10, "2d4"),
              "A big, fast target with a long reach and a poor aim."),
    _creature("Blue Moon Centipede", (2, 1, 3), "11d2", 30, (4, 10, 4, "2d2"),
              "Deals light damage from behind its armor.", armored=True),
    _creature("Boney Lizard", (2, 2, 2), "14d2", 26, (6, 12, 6, "2d4"),
              "Takes half damage from acid (round down, minimum 1).", resists="acid"),
    _creature("Briar Wolf", (2, 2, 2), "9d2", 19, (4, 10, 4, "1d6"),
              "Outruns a human and fights up close."),
    _creature("Condor Dragon", (1, 2, 2), "8d2", 18, (6, 14, 4, "1d4"),
              "Closes very fast, but aims poorly."),
    _creature("Earth Truck", (2, 1, 5), "30d2", 37, (22, 10, 16, "2d6"),
              "The largest target of all, with heavy blows and a very long reach."),
    _creature("Engineer Trilobite", (2, 1, 5), "20d2", 28, (8, 4, 10, "1d12"),
              "Easy to outrun, but brutal to anything within its reach."),
    _creature("Exo-Beetle", (3, 1, 1), "1d2", 9, (2, 4, 2, "1d2"),
              "Tiny, slow and frail, though it aims well."),
    _creature("Fire Spite", (2, 1, 1), "4d2", 25, (2, 8, 4, "1d4"),
              "A tiny, armored target whose attacks can burn.", armored=True, damage_type=FIERY),
    _creature("Fire-Walker", (1, 1, 3), "5d2", 23, (2, 4, 2, "1d6"),
              "Slow and armored, and hits hard for its size.", armored=True),
    # The book prints Physique 20, read here as a slip for 2.
    _creature("Giant Hawk", (3, 2, 2), "4d2", 18, (6, 14, 6, "2d2"),
              "Very fast and accurate, but soon brought down."),
    _creature("Gro'Tye", (2, 2, 5), "24d2", 36, (14, 14, 14, "1d10"),
              "When it hits a character or equipment of smaller area, it may shove the victim "
              "away by the victim's own speed."),
    _creature("Hammerpede", (2, 1, 3), "5d2", 17, (2, 6, 4, "1d6"),
              "Once lost, it sprays 1d2 acid over a 14 ft circle.",
              damage_type=ACIDIC, acid="1d2", acid_area=14),
    _creature("Harvester", (2, 1, 5), "27d2", 47, (20, 8, 16, "2d8"),
              "No armor of any kind protects against it.", armored=True),
    _creature("Hell-Horse", (2, 2, 4), "10d2", 21, (8, 12, 6, "2d2"),
              "Fast and strong, though its blows are light."),
    _creature("Hell-Hound", (2, 3, 4), "9d2", 22, (4, 10, 2, "1d8"),
              "Hits hard, but has to get very close."),
    _creature("Humped Gish", (1, 1, 1), "2d2", 7, (2, 4, 2, "1d2"),
              "Tiny, slow and weak in every ability."),
    _creature("Jack-Lizard", (2, 1, 2), "2d2", 11, (2, 6, 2, "1d2"),
              "A tiny target that does little harm."),
    _creature("Kite", (1, 2, 2), "8d2", 20, (6, 12, 6, "1d6"),
              "Fast and inaccurate, with attacks that can burn.", damage_type=FIERY),
    _creature("Kopat", (2, 2, 1), "4d2", 12, (4, 8, 4, "1d2"),
              "Fights much like an unarmed human."),
    _creature("Kriltic", (3, 1, 4), "11d2", 31, (4, 8, 4, "1d6"),
              "Accurate, strong and armored, at a human's pace.", armored=True),
    _creature("Kurn", (2, 3, 4), "9d2", 21, (4, 10, 2, "1d6"),
              "Strong and quick, with a very short reach."),
    _creature("K'Yipsas", (2, 1, 2), "1d2", 9, (2, 6, 2, "1d2"),
              "A tiny target that almost any hit brings down."),
    _creature("Lev Polosku", (2, 2, 3), "10d2", 23, (6, 12, 6, "2d4"),
              "Closes fast and hits hard."),
    _creature("Lion-Worm", (2, 1, 4), "7d2", 21, (8, 8, 6, "2d4"),
              "It opens with a one-off, two-action attack for 1d2 acid over a 24 ft circle, which "
              "spares Lion-Worms. Anyone or any equipment hit must beat it in a Physique roll, or "
              "next turn has one action fewer and may not spend the first on moving."),
    _creature("Mala'Kak", (4, 4, 3), "6d2", 22, (6, 10, 6, "2d2"),
              "When it hits someone armed, both roll Physique. If it wins, it may snatch one "
              "weapon, though not the spare magazines. It holds a single weapon at most."),
    _creature("Mudbug", (1, 1, 1), "1d2", 8, (2, 4, 2, "1d2"),
              "Its hits take 2 ft off the victim's speed, lasting until the Mudbug is lost."),
    _creature("Neomorph", (2, 2, 3), "11d2", 23, (4, 12, 6, "1d6"),
              "Once lost, it sprays 1d2 acid over a 20 ft circle.", acid="1d2", acid_area=20),
    _creature("Noddle-Head", (2, 1, 1), "2d2", 9, (2, 6, 2, "1d2"),
              "Tiny, frail and slower than a human."),
    _creature("Oswoc", (1, 1, 2), "8d2", 11, (10, 6, 2, "1d2"),
              "A big, slow target that barely fights back."),
    _creature("Panther Fox", (2, 2, 2), "5d2", 14, (4, 8, 4, "1d4"),
              "Keeps pace with a human and hits a little harder."),
    _creature("Quatza-Rij", (3, 2, 4), "23d2", 47, (14, 14, 14, "2d6"),
              "Huge, armored and very fast, with heavy blows at long reach.", armored=True),
    _creature("Rattlewing", (2, 1, 2), "2d2", 12, (4, 10, 4, "1d2"),
              "Quick, but frail and light in its blows."),
    _creature("Rheldi Crab", (2, 1, 2), "3d2", 21, (2, 4, 2, "1d4"),
              "Tiny and armored, and easy to outrun.", armored=True),
    _creature("Rhynth", (1, 1, 3), "13d2", 29, (10, 10, 4, "2d2"),
              "Big and armored, with a poor aim and a short reach.", armored=True),
    _creature("Rock Chameleon", (2, 2, 4), "19d2", 39, (6, 8, 6, "1d8"),
              "While it is unhurt, attackers halve their Accuracy (round down, minimum 1).",
              armored=True),
    _creature("Running Flatfish", (2, 1, 2), "7d2", 26, (4, 6, 4, "1d4"), STING, armored=True),
    _creature("Sand-Louse", (1, 1, 2), "4d2", 22, (4, 6, 4, "1d4"),
              "Shock grenades do not slow it.", armored=True),
    _creature("Scuffle-Face", (2, 3, 1), "2d2", 12, (2, 8, 4, "1d2"),
              "Tiny and frail, but keeps pace with a human."),
    _creature("Shovel-Head", (3, 2, 5), "17d2", 28, (16, 14, 16, "1d6"),
              "Huge, very fast and accurate, with a very long reach."),
    _creature("Snuffle-Squirrel", (2, 3, 2), "3d2", 12, (2, 6, 2, "1d2"),
              "Tiny and clever, and little threat in a fight."),
    _creature("Spurred Hell-Hound", (2, 3, 4), "10d2", 33, (4, 10, 2, "2d4"),
              "Armored and hard-hitting, but has to get very close.", armored=True),
    _creature("Swampworm", (1, 2, 3), "10d2", 16, (6, 4, 6, "2d2"),
              "Slow and inaccurate, but takes some wearing down."),
    _creature("Tanakan Scorpionid", (2, 1, 3), "8d2", 20, (6, 8, 8, "1d6"),
              f"Unarmed humans, predators and synthetics do it half damage (round up). {STING}"),
    _creature("Tentacle", (2, 1, 4), "7d2", 16, (6, 4, 6, "1d6"),
              "Strong, but easy to keep away from."),
    _creature("Tentacled Moose", (1, 2, 3), "13d2", 22, (8, 12, 8, "1d6"),
              "Fast and far-reaching, with a poor aim."),
    _creature("Three-Headed Saurian", (2, 1, 5), "36d2", 58, (18, 14, 12, "2d8"),
              "It can halve the damage of two hits in all (round up). Each hit gives it a 2 in 3 "
              "chance until the first halving, then 1 in 2 until the second.", armored=True),
    _creature("Tuber", (2, 1, 1), "2d2", 8, (2, 4, 2, "1d2"),
              "Tiny, frail and easy to outrun."),
    _creature("Vindeedee", (1, 1, 1), "3d2", 8, (4, 4, 2, "1d2"),
              "Slow, short of reach and weak in every ability."),
    _creature("Vootervert", (1, 1, 2), "4d2", 8, (6, 4, 4, "1d2"),
              "Slow and inaccurate, and does little harm."),
    _creature("Vurfur", (2, 2, 2), "8d2", 20, (8, 14, 8, "2d2"),
              "Very fast and far-reaching, though its blows are light."),
    _creature("Vy'Drach", (2, 2, 2), "7d2", 20, (6, 12, 6, "1d6"),
              "Takes half of any incendiary damage (round down, minimum 1).", resists="incendiary"),
    _creature("Zangoid", (3, 2, 3), "8d2", 23, (8, 14, 8, "2d4"),
              "Very fast, accurate and hard-hitting."),
    _creature("Zantra", (2, 1, 3), "6d2", 17, (6, 12, 4, "1d4"),
              "Closes fast to fight at short reach."),

    _predator("Ancient", (3, 4, 3), "9d2", 52, "combistick", "net-gun", worn=BALLISTIC),
    _predator("Bad-Blood", (3, 2, 3), "7d2", 38, "combistick"),
    _predator("Elder", (2, 3, 3), "8d2", 52, "combistick", "plasma-caster", "spear-gun",
              worn=BALLISTIC),
    _predator("Enforcer", (3, 3, 4), "9d2", 52, "combistick", "net-gun", "plasma-caster",
              worn=BALLISTIC),
    _predator("Hunter", (4, 3, 3), "7d2", 47, "net-gun", "plasma-caster", "smart-disk",
              worn=FIRE_RESISTANT),
    _predator("Scout", (3, 4, 3), "7d2", 45, "combistick", "smart-disk", "spear-gun"),
    _predator("Stalker", (4, 3, 3), "7d2", 43, "net-gun", "smart-disk", "spear-gun"),
    _predator("Unblooded", (2, 2, 3), "6d2", 39, "combistick", "plasma-caster",
              worn=ACID_RESISTANT),

    _synthetic("Combat", (3, 3, 4), "8d2", 53, 10, "2d2", "minigun", "shotgun", worn=BALLISTIC),
    # The book leaves out its abilities, so it borrows the Standard model's.
    _synthetic("Infiltrator", (3, 3, 3), "6d2", 18, 8, "1d4"),
    _synthetic("Military", (4, 3, 3), "7d2", 45, 10, "2d2", "pistol", "sonic-grenades",
               worn=BALLISTIC),
    _synthetic("Standard", (3, 3, 3), "6d2", 29, 10, "1d4", "pistol"),

    _xenomorph("Burster", (1, 2, 2), "6d2", 16, (4, 6, 6, "1d4"), "1d6", 60),
    _xenomorph("Chestburster", (1, 1, 2), "3d2", 11, (2, 6, 2, "1d2"), "1d2", 10),
    _xenomorph("Crusher", (3, 2, 5), "21d2", 46, (10, 12, 10, "2d6"), "2d2", 34, armored=True),
    _xenomorph("Drone", (2, 2, 3), "12d2", 24, (4, 10, 6, "1d6"), "1d4", 20),
    _xenomorph("Empress", (3, 3, 6), "40d2", 63, (16, 12, 18, "2d8"), "2d2", 56, armored=True),
    _xenomorph("Facehugger", (4, 1, 3), "2d2", 19, (2, 8, 4, "1d2"), "1d2", 14, FACEHUGGER_RULES),
    _xenomorph("Ovomorph", (0, 0, 0), "1d2", 2, (2, 0, 0, ""), "1d2", 6,
               "It never attacks. It hatches into a Facehugger once anyone tries to attack it, or "
               "when someone other than a synthetic or xenomorph moves within 12 ft. A hatched "
               "Ovomorph is worth no XP.", damage_type=""),
    _xenomorph("Praetorian", (3, 3, 4), "20d2", 44, (8, 10, 10, "1d10"), "1d4", 32, armored=True),
    _xenomorph("Prowler", (2, 2, 3), "13d2", 36, (4, 10, 6, "2d2"), "1d4", 20,
               "Anyone it hits during its turn has one action fewer next turn.", armored=True),
    _xenomorph("Queen", (3, 3, 5), "32d2", 55, (12, 12, 14, "1d12"), "2d2", 44, armored=True),
    _xenomorph("Royal Facehugger", (4, 1, 3), "3d2", 29, (2, 8, 4, "1d4"), "1d2", 14,
               FACEHUGGER_RULES, armored=True),
    _xenomorph("Runner", (2, 2, 2), "10d2", 24, (4, 14, 6, "2d2"), "1d4", 20),
    # The book lists two damages and two ranges; the acid is taken to be the long one.
    _xenomorph("Spitter", (3, 2, 2), "8d2", 22, (4, 8, 6, "1d6"), "2d2", 40,
               "It has a second attack: 1d4 acid at up to 30 ft."),
    _xenomorph("Warrior", (3, 2, 3), "15d2", 29, (6, 12, 8, "1d8"), "1d4", 26),
    _xenomorph("Worker", (2, 1, 2), "6d2", 14, (2, 6, 4, "1d2"), "1d2", 18),
)


def turret_block(turret: Turret) -> Enemy:
    """Return the stat block that a turret fights with, under the turret's own key."""
    summary = f"Each round hits {turret.chance} times in 12."
    block = _enemy("Equipment", turret.name, (0, 0, 0), str(turret.endurance), TURRET_XP,
                   (4, 0, 0, ""), summary, worn=turret.key)
    return replace(block, key=turret.key)


TURRETS = {each.key: turret_block(each) for each in EQUIPMENT if isinstance(each, Turret)}
"""Not in the bestiary, but they fight as if they were."""
# fmt: on
