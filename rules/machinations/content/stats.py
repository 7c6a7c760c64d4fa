"""The names of the numbers on a sheet. Each value is the key that builds and the API use."""

from enum import StrEnum


class Named(StrEnum):
    """An enum of keys, each with a label for people to read."""

    @property
    def label(self) -> str:
        """Its name as people read it, such as "Hit Points"."""
        return self.name.replace("_", " ").title()


class Ability(Named):
    CHARISMA = "charisma"
    COMELINESS = "comeliness"
    CONSTITUTION = "constitution"
    DEXTERITY = "dexterity"
    INTELLIGENCE = "intelligence"
    STRENGTH = "strength"
    WISDOM = "wisdom"


class Save(Named):
    CHARM = "charm"
    LOOKS = "looks"
    TOUGHNESS = "toughness"
    REFLEXES = "reflexes"
    LOGIC = "logic"
    POWER = "power"
    WILL = "will"

    @property
    def ability(self) -> Ability:
        """The ability that the save is worked out from (M2)."""
        return _ABILITY_OF[self]


_ABILITY_OF = dict(zip(Save, Ability, strict=True))


class Stat(Named):
    CLOSE_ATTACK = "close_attack"
    RANGED_ATTACK = "ranged_attack"
    CLOSE_DEFENCE = "close_defence"
    RANGED_DEFENCE = "ranged_defence"
    CLOSE_DAMAGE = "close_damage"
    RANGED_DAMAGE = "ranged_damage"
    INITIATIVE = "initiative"
    SOCIAL_REACTION = "social_reaction"
    HIT_POINTS = "max_hit_points"
    HIT_POINTS_PER_LEVEL = "hit_points_per_level"
    PSI_POINTS = "max_psi_points"
    POWER_POINTS = "power_points"
    SKILL_POINTS = "skill_points"
    ARMOUR = "armour"
    SPEED = "speed"


Target = Ability | Save | Stat

ATTACKS = (Stat.CLOSE_ATTACK, Stat.RANGED_ATTACK)
DEFENCES = (Stat.CLOSE_DEFENCE, Stat.RANGED_DEFENCE)


def bonus(score: int) -> int:
    """Return an ability score's bonus: 1 for every two points away from 10, up or down (M1)."""
    return (score - 10) // 2
