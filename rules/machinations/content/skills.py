"""The skills, and what a rank in each is worth."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry
from rules.machinations.content.effects import Adjust
from rules.machinations.content.stats import Ability, Named, Save, Stat
from rules.money import coins, show
from rules.wording import counted


class Category(Named):
    EVERYMAN = "everyman"
    PSI = "psi"
    COMBAT = "combat"
    SCHOLASTIC = "scholastic"
    GENERAL = "general"


@dataclass(frozen=True)
class Skill(Entry):
    category: Category
    per_rank: Sequence[Adjust] = ()
    rolled: bool = False
    """Whether it is tested on a d6 (M18)."""
    at_rank: Callable[[int], str] | None = None
    """What a rank means, in figures."""
    capped: bool = True
    """Whether it stops at rank 6 (M14)."""
    specialities: Sequence[str] | None = None
    """The keys that the player chooses from. If it is empty, they name any subject."""

    @property
    def section(self) -> str:
        return self.category.label

    @property
    def facts(self) -> list[str]:
        facts = ["Rolled on a d6"] if self.rolled else []
        facts += [f"Each rank: {adjust}" for adjust in self.per_rank]
        if self.at_rank and not self.per_rank:
            facts.append(f"Rank 1: {self.at_rank(1)}")
        if not self.capped:
            facts.append("Can pass rank 6")
        if self.specialities is not None:
            facts.append("Choose a speciality" if self.specialities else "Name a subject")
        return facts


SAVINGS_TABLE: Mapping[int, int] = {
    rank: coins(cash) for rank, cash in enumerate((0, 50, 100, 250, 500, 1_000, 2_500))
}


def _manoeuvre(outcome: str) -> Callable[[int], str]:
    """Return a function that words a rank in a special attack, which starts at -5."""
    return lambda rank: f"Attack at {rank - 5:+} {outcome}"


def _describe_waiting(rank: int) -> str:
    """Word what a rank in Snipe or Ready Blow gives."""
    return f"Wait up to {counted(rank, 'turn')} for up to +{rank} to hit"


def _describe_companion(rank: int) -> str:
    """Word what a rank in a companion's skill gives."""
    return f"{counted(rank, 'upgrade')} for your companion"


def _describe_mental_armour(rank: int) -> str:
    """Word what a rank in Mental Armour gives."""
    return f"{('0', '1', 'd4', 'd6', 'd8', 'd10', 'd12')[min(rank, 6)]} against psychic damage"


def _describe_juggernaut(rank: int) -> str:
    """Word what a rank in Juggernaut gives."""
    return f"+{counted(rank, 'hit point')}{', and +1 per level' if rank >= 6 else ''}"


def _describe_savings(rank: int) -> str:
    """Word what a rank in Savings pays, by both of the book's figures (M40)."""
    table = show(SAVINGS_TABLE[min(rank, 6)])
    return f"+{100 * rank} gp a session (+{table} gp by the Savings table house rule)"


# fmt: off
SKILLS = Catalogue(
    "Skills",
    Skill("climb", "Climb",
          "Go up things with no rope. Fail, and only a save stands between you and the ground.",
          Category.EVERYMAN, rolled=True),
    Skill("languages", "Languages",
          "Each rank is a language besides your own, starting with TerrAnglic. Roll to mime your "
          "way through any other.",
          Category.EVERYMAN, rolled=True, capped=False,
          at_rank=lambda rank: f"{counted(rank, 'language')} besides your own"),
    Skill("search", "Search",
          "Turn up secret doors, stashes and whatever the ambassador has up their sleeve.",
          Category.EVERYMAN, rolled=True),
    Skill("security", "Security",
          "Beat locks and alarms, though not computers. After a failure you may need a save to "
          "keep from jamming the lock or waking the building.",
          Category.EVERYMAN, rolled=True),
    Skill("sleight-of-hand", "Sleight of Hand",
          "Pick pockets, palm keycards and keep everyone watching the wrong hand.",
          Category.EVERYMAN, rolled=True),
    Skill("sneak-attack", "Sneak Attack",
          "Hurt more when you strike from behind or by surprise. Stacks with Ambush.",
          Category.EVERYMAN,
          per_rank=(Adjust(Stat.CLOSE_DAMAGE, +1, "from behind or by surprise"),
                    Adjust(Stat.RANGED_DAMAGE, +1, "from behind or by surprise")),
          at_rank=lambda rank: f"+{rank} damage"),
    Skill("stealth", "Stealth",
          "Get about unnoticed. If you slip, the watchers still need a Logic save to catch you.",
          Category.EVERYMAN, rolled=True),
    Skill("structure", "Structure",
          "Read a building or a hull: who made it, where it is weak and how else to get in.",
          Category.EVERYMAN, rolled=True),
    Skill("survival", "Survival",
          "Find food and water on a world that would rather you didn't.",
          Category.EVERYMAN, rolled=True),
    Skill("tinker", "Tinker",
          "Everyday repairs and bodges, from swapping a part to knowing where to kick.",
          Category.EVERYMAN, rolled=True),

    Skill("distant-mind", "Distant Mind",
          "Every rank stretches a power's range or radius by 2 m.",
          Category.PSI, capped=False,
          at_rank=lambda rank: f"+{2 * rank} m of range or radius"),
    Skill("intuition", "Intuition",
          "Get a good or bad feeling about someone or something. The GM rolls in secret, so a "
          "wrong hunch feels just as convincing.",
          Category.PSI, rolled=True),
    Skill("mental-armour", "Mental Armour",
          "Soaks psychic damage: 1 point at rank 1, then a die that grows from d4 to d12.",
          Category.PSI, at_rank=_describe_mental_armour),
    Skill("penetrating-insight", "Penetrating Insight",
          "Whoever resists one of your powers subtracts your rank from their save.",
          Category.PSI, at_rank=lambda rank: f"-{rank} to saves against your powers"),
    Skill("power-reserve", "Power Reserve",
          "A deeper well to draw on: one more Psi Point for every rank.",
          Category.PSI, per_rank=(Adjust(Stat.PSI_POINTS, +1),), capped=False,
          at_rank=lambda rank: f"+{counted(rank, 'Psi Point')}"),
    Skill("psychic-training", "Psychic Training",
          "One more Power Point for every rank, to spend or save. Powers above your level stay "
          "out of reach.",
          Category.PSI, per_rank=(Adjust(Stat.POWER_POINTS, +1),),
          at_rank=lambda rank: f"+{counted(rank, 'Power Point')}"),
    Skill("ravaging-intellect", "Ravaging Intellect",
          "Think unkind thoughts harder. Damaging powers deal your rank on top.",
          Category.PSI, at_rank=lambda rank: f"+{rank} damage with powers"),

    Skill("ambush", "Ambush",
          "An extra d6 of damage per rank from the flank, from behind or by surprise. Stacks "
          "with Sneak Attack and Deadly Shot.",
          Category.COMBAT, at_rank=lambda rank: f"+{rank}d6 damage"),
    Skill("armour-eater", "Armour Eater",
          "Go for the armour, worn or grown. A hit shrinks its die one step, and a flat 1 to "
          "nothing.",
          Category.COMBAT, at_rank=_manoeuvre("to step armour down a die")),
    Skill("bleeding-cut", "Bleeding Cut",
          "Wound with a blade and the target saves Toughness or loses 1 hit point a turn until "
          "treated. Cuts add up.",
          Category.COMBAT, at_rank=_manoeuvre("to cause bleeding")),
    Skill("chink", "Chink",
          "Aim for the gap. A hit skips one layer of armour; any others still count.",
          Category.COMBAT, at_rank=_manoeuvre("to ignore a layer of armour")),
    Skill("combat-dodge", "Combat Dodge",
          "Be somewhere else when the fist arrives.",
          Category.COMBAT, per_rank=(Adjust(Stat.CLOSE_DEFENCE, +1),),
          at_rank=lambda rank: f"+{rank} Close Defence"),
    Skill("combat-reflexes", "Combat Reflexes",
          "Start fighting while the others are still finishing their threats.",
          Category.COMBAT, per_rank=(Adjust(Stat.INITIATIVE, +1),),
          at_rank=lambda rank: f"+{rank} Initiative"),
    Skill("cripple-attack", "Cripple Attack",
          "A wounded target saves Toughness or takes -1 to both attacks until given first aid. "
          "Repeats add up.",
          Category.COMBAT, at_rank=_manoeuvre("to lower their attacks by 1")),
    Skill("cripple-defence", "Cripple Defence",
          "A wounded target saves Toughness or takes -1 to both Defences. Repeats add up.",
          Category.COMBAT, at_rank=_manoeuvre("to lower their Defences by 1")),
    Skill("cripple-movement", "Cripple Movement",
          "A wounded target saves Toughness or drops to half speed. A second time stops them "
          "altogether.",
          Category.COMBAT, at_rank=_manoeuvre("to halve their speed")),
    Skill("deadly-shot", "Deadly Shot",
          "Shoot where it matters, trading accuracy for 5 more damage. Stacks with other skills.",
          Category.COMBAT, at_rank=_manoeuvre("for +5 damage")),
    Skill("defensive-gunfighter", "Defensive Gunfighter",
          "You have never met a crate you couldn't duck behind.",
          Category.COMBAT, per_rank=(Adjust(Stat.RANGED_DEFENCE, +1),),
          at_rank=lambda rank: f"+{rank} Ranged Defence"),
    Skill("double-weapon", "Double-Weapon",
          "Two weapons, one attack roll. On a hit, roll both damage dice and keep the better.",
          Category.COMBAT, at_rank=_manoeuvre("for the better of two weapons' damage")),
    Skill("flurry-of-blows", "Flurry of Blows",
          "Turn one close attack into two wilder ones, at one foe or a pair.",
          Category.COMBAT, at_rank=_manoeuvre("to strike twice")),
    Skill("hail-of-bullets", "Hail of Bullets",
          "Turn one shot into two wilder ones, at one foe or a pair. If you had several shots "
          "already, it adds just one.",
          Category.COMBAT, at_rank=_manoeuvre("to shoot twice")),
    Skill("hold", "Hold",
          "Anyone wriggling out of your grip subtracts your rank from their Power save, down "
          "to 1.",
          Category.COMBAT, at_rank=lambda rank: f"-{rank} to Power saves to escape you"),
    Skill("juggernaut", "Juggernaut",
          "Too stubborn to fall over: a hit point per rank, and at rank 6 another per level.",
          Category.COMBAT, per_rank=(Adjust(Stat.HIT_POINTS, +1),), at_rank=_describe_juggernaut),
    Skill("knock-out-blow", "Knock-Out Blow",
          "A wounded target saves Toughness or naps for 1d6 minutes. More damage wakes them.",
          Category.COMBAT, at_rank=_manoeuvre("to knock them out")),
    Skill("neck-hairs", "Neck Hairs",
          "Roll to keep your whole Defence against an attack that you never saw coming.",
          Category.COMBAT, rolled=True),
    Skill("power-attack", "Power Attack",
          "Put everything into one close attack, trading accuracy for 5 more damage.",
          Category.COMBAT, at_rank=_manoeuvre("for +5 damage")),
    Skill("ready-blow", "Ready Blow",
          "Delay a close attack for +1 to hit per turn waited, as many turns as you have ranks.",
          Category.COMBAT, at_rank=_describe_waiting),
    Skill("short-controlled-bursts", "Short Controlled Bursts",
          "Your rank raises every Ammo Save, to 19 at most. If you count shots, it enlarges the "
          "magazine instead.",
          Category.COMBAT, at_rank=lambda rank: f"+{rank} Ammo Save, to 19 at most"),
    Skill("snipe", "Snipe",
          "Delay a shot for +1 to hit per turn waited, as many turns as you have ranks.",
          Category.COMBAT, at_rank=_describe_waiting),
    Skill("stun-attack", "Stun Attack",
          "A wounded target loses their next turn unless they save Will, lowered by your rank "
          "(down to 1).",
          Category.COMBAT,
          at_rank=lambda rank: _manoeuvre(f"to stun, with -{rank} to their Will save")(rank)),
    Skill("tactical-command", "Tactical Command",
          "Shout useful things. Each fight, hand out a point per rank to anyone in the crew as "
          "attack, Defence or damage.",
          Category.COMBAT, at_rank=lambda rank: f"{counted(rank, 'point')} to hand out per fight"),
    Skill("trip-attack", "Trip Attack",
          "On a hit the target saves Reflexes or falls. They can fight from the floor with only "
          "basic Defences, or spend an action standing.",
          Category.COMBAT, at_rank=_manoeuvre("to knock them prone")),
    Skill("weapon-expert", "Weapon Expert",
          "Add your rank to attacks with one family: pistols, rifles and carbines, heavy "
          "weapons, or one- or two-handed close weapons. Each is learnt separately.",
          Category.COMBAT, at_rank=lambda rank: f"+{rank} to hit with these weapons",
          specialities=("pistol", "rifle", "heavy", "one-handed", "two-handed")),
    Skill("wrestle", "Wrestle",
          "Leverage beats muscle: grab people more easily and keep them grabbed. Works with Hold.",
          Category.COMBAT,
          per_rank=(Adjust(Stat.CLOSE_ATTACK, +1, "when wrestling"),
                    Adjust(Save.POWER, +1, "to keep a grip (19 at most)")),
          at_rank=lambda rank: f"+{rank} to wrestling attacks and Power saves to keep a grip"),

    Skill("exotech", "ExoTech",
          "Work out what an ancient gadget does before anybody presses the button.",
          Category.SCHOLASTIC, rolled=True),
    Skill("experimental-tech", "Experimental Tech",
          "Each rank maintains one boost on anyone's kit: +1, a die step or 10% more. Assign "
          "them beforehand; moving one takes it off the old item.",
          Category.SCHOLASTIC,
          at_rank=lambda rank: f"{counted(rank, 'boost')} of +1, a die step or +10%"),
    Skill("hacker", "Hacker",
          "Given a way in, rewrite a computer's programs or an AI's opinions.",
          Category.SCHOLASTIC, rolled=True),
    Skill("human-computer", "Human Computer",
          "Crunch a mountain of data in your head when there is no machine to do it.",
          Category.SCHOLASTIC, rolled=True),
    Skill("medicine", "Medicine",
          "Treat disease and poison, operate and fit implants. In a proper sickbay, a success "
          "heals your rank in hit points, once a day per patient.",
          Category.SCHOLASTIC, rolled=True,
          at_rank=lambda rank: f"Heals {counted(rank, 'hit point')} a day"),
    Skill("repurpose", "Repurpose",
          "Given time, rebuild a machine as a quite different machine. Failure ruins the parts.",
          Category.SCHOLASTIC, rolled=True),
    Skill("robotic-companion", "Robotic Companion",
          "A free robot (1d8 hit points, +1 Close Attack, d4 damage, saves 6, one skill point), "
          "or one you bought. Each rank raises a figure, adds a robot trait or builds up a "
          "ranged attack from +0 and d4.",
          Category.SCHOLASTIC, at_rank=_describe_companion),
    Skill("supercharge", "Supercharge",
          "Next turn a device doubles its damage, speed, range or the like for one action. It "
          "works even if you fail the roll, but then never works again.",
          Category.SCHOLASTIC, rolled=True),
    Skill("trained-animal", "Trained Animal",
          "A free beast (1d8 hit points, +1 Close Attack, d4 damage, saves 6, one skill point, "
          "four traits), or one you bought. Each rank raises a figure or adds a trait, its only "
          "route to a ranged attack.",
          Category.SCHOLASTIC, at_rank=_describe_companion),
    Skill("xenoarchaeology", "Xenoarchaeology",
          "Guess, with authority, what a ruin was for and what the writing over the door says.",
          Category.SCHOLASTIC, rolled=True),
    Skill("xenopsych", "Xenopsych",
          "Size up an alien species: what it wants, and what it considers rude.",
          Category.SCHOLASTIC, rolled=True),

    Skill("drive", "Drive",
          "Roll only for stunts in a ground vehicle. Fail, and the vehicle must save or crash.",
          Category.GENERAL, rolled=True),
    Skill("first-aid", "First Aid",
          "Patch someone up on the spot: end bleeding, lift a wound's penalties or give back 1 "
          "hit point just lost.",
          Category.GENERAL, rolled=True),
    Skill("lore", "Lore",
          "Know far too much about one subject, agreed with the GM. Roll for a useful fact.",
          Category.GENERAL, rolled=True, specialities=()),
    Skill("lover", "Lover",
          "Roll to make a romantic evening one that your partner will never forget.",
          Category.GENERAL, rolled=True),
    Skill("make", "Make",
          "Craft one kind of thing. Ordinary work just takes time; roll to hurry or to excel.",
          Category.GENERAL, rolled=True, specialities=()),
    Skill("perform", "Perform",
          "You have an act. Polite applause is free; roll to bring the house down.",
          Category.GENERAL, rolled=True, specialities=()),
    Skill("pilot-starship", "Pilot Starship",
          "Fly anything, in air or vacuum. Roll for stunts and rough landings; fail, and the "
          "craft must save.",
          Category.GENERAL, rolled=True),
    Skill("riding", "Riding",
          "Stay on any mount, however many legs. Roll for tricks, or when it disagrees with you.",
          Category.GENERAL, rolled=True),
    Skill("sail", "Sail",
          "Handle boats on whatever the local sea is made of. Roll in danger or when showing off.",
          Category.GENERAL, rolled=True),
    Skill("savings", "Savings",
          "Some of your money survives the party. Each rank adds 100 gp to your starting cash "
          "and to every session's stipend.",
          Category.GENERAL, at_rank=_describe_savings),
    Skill("training-saving-roll", "Training: Saving Roll",
          "Drill one save, raising it by 1 per rank. Each save is trained separately.",
          Category.GENERAL, at_rank=lambda rank: f"+{rank} to the save",
          specialities=tuple(save.value for save in Save)),
    Skill("training-attribute", "Training: Attribute",
          "Self-improvement the slow way: every sixth rank raises one ability by 1, and its "
          "bonus and save follow.",
          Category.GENERAL, capped=False,
          at_rank=lambda rank: f"+{rank // 6} to the ability, {rank % 6} of 6 towards the next",
          specialities=tuple(ability.value for ability in Ability)),
    Skill("web-of-contacts", "Web of Contacts",
          "Roll to know somebody in any sizeable place. They have gossip and work, if not "
          "necessarily fond memories.",
          Category.GENERAL, rolled=True),
)
# fmt: on
