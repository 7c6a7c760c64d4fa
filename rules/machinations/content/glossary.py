"""What each number on a sheet is for, and how it is worked out."""

from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry
from rules.machinations.content.stats import Ability, Save, Stat, Target


@dataclass(frozen=True)
class Term(Entry):
    kind: str

    @property
    def section(self) -> str:
        return self.kind


def _key(target: Target) -> str:
    """Return the glossary's key for an ability, a save or a statistic."""
    return target.value.replace("_", "-")


def _ability(ability: Ability, use: str) -> Term:
    """Return the glossary's term for an ability."""
    working = "The bonus is 0 at a score of 10 or 11 and moves by 1 every two points."
    return Term(_key(ability), ability.label, f"{use} {working}", "Abilities")


def _save(save: Save, use: str) -> Term:
    """Return the glossary's term for a save."""
    working = f"Half your {save.ability.label}, rounded up: roll that or less on a d20."
    return Term(_key(save), save.label, f"{use} {working}", "Saves")


def _stat(stat: Stat, summary: str) -> Term:
    """Return the glossary's term for a statistic."""
    return Term(_key(stat), stat.label, summary, "Statistics")


# fmt: off
GLOSSARY = Catalogue(
    "Abilities, saves and statistics",
    _ability(Ability.CHARISMA, "Presence and wit, feeding Social Reaction and the Charm save."),
    _ability(Ability.COMELINESS,
             "How well you turn heads, feeding Social Reaction and the Looks save."),
    _ability(Ability.CONSTITUTION,
             "Health and stamina, feeding hit points, Close Defence and the Toughness save."),
    _ability(Ability.DEXTERITY,
             "Agility and aim, feeding Ranged Attack, Ranged Defence and the Reflexes save."),
    _ability(Ability.INTELLIGENCE,
             "Brains, feeding the Logic save and your starting skill, Psi and Power Points."),
    _ability(Ability.STRENGTH, "Muscle, feeding Close Attack, Close Damage and the Power save."),
    _ability(Ability.WISDOM,
             "Instinct and alertness, feeding Initiative, Ranged Damage, the Will save and your "
             "starting skill, Psi and Power Points."),

    _save(Save.CHARM, "Win people over, or shrug off a smear."),
    _save(Save.LOOKS, "Catch an eye, carry off an outfit or make a scar look dashing."),
    _save(Save.TOUGHNESS, "Withstand poison, disease and pain, or cling to life."),
    _save(Save.REFLEXES, "Dodge traps, keep your feet and leap chasms."),
    _save(Save.LOGIC, "See through illusions, spot a sneak or crack a puzzle (+1 per helper)."),
    _save(Save.POWER, "Heave, grapple and avoid being swallowed (+1 per helper)."),
    _save(Save.WILL, "Keep your mind your own, and your nerve with it."),

    _stat(Stat.CLOSE_ATTACK,
          "Add it to a d20 and beat Close Defence to land a blow. It is your class's attack "
          "bonus plus your Strength bonus (Dexterity under a house rule)."),
    _stat(Stat.RANGED_ATTACK,
          "Add it to a d20 and beat Ranged Defence to land a shot. It is your class's attack "
          "bonus plus your Dexterity bonus."),
    _stat(Stat.CLOSE_DEFENCE,
          "What fists and blades must beat; a tie misses. It is 12 plus your Constitution "
          "bonus, less any penalty for bulky armour."),
    _stat(Stat.RANGED_DEFENCE,
          "What shots must beat; a tie misses. It is 12 plus your Dexterity bonus and any "
          "deflector field, less any penalty for bulky armour."),
    _stat(Stat.CLOSE_DAMAGE,
          "Added to the damage of every punch and swing. It starts as your Strength bonus."),
    _stat(Stat.RANGED_DAMAGE,
          "Added to a shot's damage, for knowing where to aim. It starts as your Wisdom bonus."),
    _stat(Stat.INITIATIVE,
          "Add it to a d20 as a fight starts; the highest goes first. It is your class's attack "
          "bonus plus your Wisdom bonus."),
    _stat(Stat.SOCIAL_REACTION,
          "Add it to a d20 for a first impression: above 20 warms them, below 10 cools them. It "
          "is the sum of your Charisma and Comeliness bonuses."),
    _stat(Stat.HIT_POINTS,
          "At 0 you are down, and at -10 dead (below -3 under a house rule). Each level adds "
          "your class's die and Constitution bonus, at least 1, until a fixed gain takes over "
          "at level 10 or 11."),
    _stat(Stat.HIT_POINTS_PER_LEVEL,
          "Extra hit points from traits and the like, counted once for every level you have."),
    _stat(Stat.PSI_POINTS,
          "Using a power costs its level; a night's rest refills you, and once empty you may pay "
          "5 hit points a point. Start with 1 plus your Intelligence and Wisdom bonuses (at "
          "least 1) and gain 1 a level."),
    _stat(Stat.POWER_POINTS,
          "Learning a power costs its level, and spare points keep. A Psion starts with 1 plus "
          "their Intelligence and Wisdom bonuses (at least 1), then gains each new level's "
          "number, 9 at most."),
    _stat(Stat.SKILL_POINTS,
          "Each buys a rank in a skill open to your class, and none can be saved. Start with "
          "your class's points plus your Intelligence and Wisdom bonuses (at least 1), and gain "
          "more each level."),
    _stat(Stat.ARMOUR,
          "Taken off the damage of each hit. Roll your suit's die and your best natural die, "
          "then add every flat bonus."),
    _stat(Stat.SPEED,
          "Metres covered in a round. Most people stroll 10, before traits, kit and injuries."),
)
# fmt: on


def explain(target: Target) -> str:
    """Return what an ability, a save or a statistic is for, and how it is worked out."""
    return GLOSSARY[_key(target)].summary
