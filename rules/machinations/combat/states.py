"""Conditions that last no longer than a fight."""

from rules.catalogue import Catalogue
from rules.fights.lineup import WAITING
from rules.machinations.content.effects import Adjust, Effect, Feature, each
from rules.machinations.content.stats import ATTACKS, DEFENCES, Save, Stat

POSITIONS = ("prone", "half-cover", "full-cover")
HELPLESS = ("unconscious", "paralysed")
COUNTED = ("aiming", "biding", "defending", "bleeding", "crippled", "armour-eaten", "bonus", "luck")
"""The beginnings of those that add up."""
WOUNDS = ("bleeding", "crippled-attack", "crippled-defence", "crippled-movement")
AILMENTS = (*WOUNDS, *HELPLESS, "stunned", "blind", "ignited", "on-fire", "acid")
QUICKENING = ("sped-up", "mind-blank")
"""Each is worth +2 Initiative."""
LAID = "psi:"
"""Before a state's key, it marks the level of the power that gave it."""
HELD_BY = "held-by"
GRIP = "grip"
"""Who has hold of it, and the penalty to its save for getting free of a power."""
ZEN = "moment-of-zen"
ZEN_ATTACK = "zen attack"
ZEN_POINTS = "zen points"
"""The state, and the marks of what it adds while it lasts."""
TURNS_A_MINUTE = 6
ACTIONS_A_TURN = 2


def _state(name: str, summary: str, *effects: Effect) -> Feature:
    return Feature(name.lower().replace(" ", "-"), name, summary, effects)


STATES = Catalogue(
    "Conditions in a fight",
    _state("Prone", "Lying flat on purpose.", Adjust(Stat.RANGED_DEFENCE, +1)),
    _state("Half cover", "Behind a crate or a corner.", Adjust(Stat.RANGED_DEFENCE, +2)),
    _state("Full cover", "Showing no more than a gun barrel.", Adjust(Stat.RANGED_DEFENCE, +4)),
    _state("Aiming", "+1 to the next attack after one action, and +3 after two."),
    _state("Biding time", "+1 to the next attack for each turn, up to Snipe or Ready Blow."),
    _state("Defending", "+1 to both Defences for one action, and +3 for two."),
    _state(WAITING.name, WAITING.summary),
    _state("Invisible", "Attacks on it are at -5."),
    _state("Shorted out", "Damage has made its invisible armour visible."),
    _state("Blind", "Its attacks are at -5, unless another sense guides it."),
    _state("Surprised", "Cannot act, and defends at 12 at best unless Neck Hairs warns it."),
    _state("Tripped", "Defends at 12 at best, until it spends an action to get up."),
    _state("Held", "Can only struggle: a Power save, less the holder's Hold."),
    _state("Engulfed", "Its holder's bare attacks cannot miss it, and other hits strike both."),
    _state("Poisoned weapon", "Its next hit with a close or thrown weapon carries its poison."),
    _state("Stunned", "Loses its turn."),
    _state("Unconscious", "Helpless, until damage wakes it."),
    _state("Paralysed", "Helpless."),
    _state("Stable", "At 0 hit points or fewer, but no longer losing any."),
    _state("Bleeding", "Each cut costs 1 hit point a turn, until someone gives first aid."),
    _state("Crippled attack", "First aid puts it right.", *each(ATTACKS, -1)),
    _state("Crippled defence", "First aid puts it right.", *each(DEFENCES, -1)),
    _state("Crippled movement", "Half speed the first time, and none the second."),
    _state("Armour eaten", "Its best armour die is a size smaller each time."),
    _state("Ignited", "d4 heat a turn, until it passes a Reflexes save."),
    _state("On fire", "d6 heat a turn, until it spends a turn and passes a Reflexes save."),
    _state("Acid", "d6 a turn, until it spends a turn and passes a Reflexes save."),
    _state("Braced", "Vacuum does it no harm yet."),
    _state("In vacuum", "Each turn costs d12, or 1 with a Toughness save."),
    _state("Irradiated", "d4 a turn."),
    _state("Holding breath", "When its breath is gone, it starts drowning."),
    _state("Drowning", "Each turn costs d12, unless it saves Toughness."),
    _state("Bonus to attack", "For one attack, or for a craft's turn.", *each(ATTACKS, +1)),
    _state("Bonus to defence", "For one attack, or a craft's round.", *each(DEFENCES, +1)),
    _state("Bonus to damage", "For one hit, or for a craft's turn."),
    _state("Bonus to save", "For one save.", *each(Save, +1)),
    _state("Bonus to armour", "For a craft's round.", Adjust(Stat.ARMOUR, +1)),
    _state("Sped up", "One more action each turn, which can be an attack."),
    _state("Telekinetic shield", "A barrier of thought.", Adjust(Stat.RANGED_DEFENCE, +5)),
    _state("Missile shield", "Ranged attacks of its own Scale cannot harm it."),
    _state("Melee shield", "Close attacks of its own Scale cannot harm it."),
    _state("Luck", "Points to spend on its own rolls."),
    _state("Moment of Zen", "For now, it is a few levels better.", *each(Save, +2)),
    _state("Silence", "Nothing within 5 m of it makes a sound."),
    _state(
        "Temperature control",
        "Heat and cold deal it 1 less.",
        Adjust(Save.TOUGHNESS, +2, "against heat, cold and harsh weather"),
    ),
    _state("Flight", "It flies 25 m a turn."),
    _state("Psi-breath", "It needs no air."),
    _state("Iron mind", "Powers slide off it.", *(Adjust(s, +5, "against psi") for s in Save)),
    _state("Mind blank", "+2 Initiative, and it passes every Logic and Will save."),
    _state("Mind-blasted", "Its Logic and Will saves are 1."),
    _state("Stasis", "It cannot act, and nothing harms it."),
    _state("Drifting", "Its engine has cut out."),
    _state("Counting down", "When the turns run out, its failing reactor explodes."),
)
