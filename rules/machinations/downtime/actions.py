"""The things to do in port: what each rolls, what it costs, and what can come of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rules.catalogue import Catalogue, Entry
from rules.machinations.catalogues import BOOK
from rules.machinations.content.stats import Named, Save, Stat, Target
from rules.money import coins, show
from rules.wording import counted, listed


class Grade(Named):
    """How an action turned out."""

    TRIUMPH = "triumph"
    SUCCESS = "success"
    FAILURE = "failure"
    TROUBLE = "trouble"
    FELL_THROUGH = "fell-through"
    """It could not be tried at all."""


class Aim(StrEnum):
    """What an action is done to."""

    CONTACT = "contact"
    CREWMATE = "crewmate"
    JOB = "job"
    SHIP = "ship"
    CLOCK = "clock"


class Gain(StrEnum):
    """One effect of a result."""

    RUMOUR = "rumour"
    CONTACT = "contact"
    STANDING = "standing"
    FAVOUR = "favour"
    ROMANCE = "romance"
    TRUCE = "truce"
    SECRET = "secret"
    WINNINGS = "winnings"
    DISCOUNT = "discount"
    REPAIR = "repair"
    HEALING = "healing"
    BONUS = "bonus"
    PROGRESS = "progress"


Gains = Mapping[Gain, int]
IN_COINS = (Gain.WINNINGS, Gain.DISCOUNT, Gain.REPAIR)
"""The gains that are amounts of money. Like costs, they are multiplied by the level."""
DISCOUNTED_FROM = 5
"""A discount applies to a price of at least this many times as much."""


@dataclass(frozen=True)
class Action(Entry):
    skills: tuple[str, ...] = ()
    save: Save | None = None
    """A character rolls whichever of this and the skills gives the best odds."""
    price: int = 0
    """At level 1."""
    needs_its_price: bool = False
    """It cannot be done on the cheap."""
    aim: Aim | None = None
    risk: int = 1
    """How many failures in six are trouble."""
    success: Gains = field(default_factory=dict)
    triumph: Gains = field(default_factory=dict)
    failure: Gains = field(default_factory=dict)
    bonus: tuple[str, Target] | None = None
    """The label of its `Gain.BONUS`, and the total that this raises for one session."""

    @property
    def facts(self) -> list[str]:
        rolls = [BOOK.skills[key].name for key in self.skills]
        rolls += [f"{self.save.label} save"] if self.save else []
        facts = [f"Best of {listed(rolls)}"] if rolls else []
        facts.append(f"{show(self.price)} gp a level" if self.price else "Free")
        return facts + [f"{grade.label} at level 1: {said}" for grade, said in self.prospects(1)]

    def cost_at(self, level: int) -> int:
        return self.price * level

    def gains(self, grade: Grade, level: int) -> dict[Gain, int]:
        """Return what a result of this grade brings a character of this level."""
        by_grade = {
            Grade.TRIUMPH: self.triumph,
            Grade.SUCCESS: self.success,
            Grade.FAILURE: self.failure,
        }
        gains = by_grade.get(grade, {})
        return {gain: n * level if gain in IN_COINS else n for gain, n in gains.items()}

    def prospects(self, level: int) -> list[tuple[Grade, str]]:
        """Return each grade that brings something, with that in words."""
        found = ((grade, self.gains(grade, level)) for grade in Grade)
        return [(grade, self.describe(gains)) for grade, gains in found if gains]

    def describe(self, gains: Gains) -> str:
        """Return gains in words, such as "a rumour and a new contact"."""
        return listed(self._words_for(*each) for each in gains.items()) if gains else ""

    def _words_for(self, gain: Gain, amount: int) -> str:
        raised = self.bonus[1].label if self.bonus else ""
        return {
            Gain.RUMOUR: "a rumour",
            Gain.CONTACT: "a new contact",
            Gain.STANDING: "a step up in standing",
            Gain.FAVOUR: "a favour",
            Gain.ROMANCE: "a sweetheart",
            Gain.TRUCE: "an enemy cools off",
            Gain.SECRET: "a secret",
            Gain.WINNINGS: f"{show(amount)} gp next session",
            Gain.DISCOUNT: f"{show(amount)} gp off one purchase",
            Gain.REPAIR: f"{show(amount)} gp of repairs",
            Gain.HEALING: "all wounds healed",
            Gain.BONUS: f"+{amount} {raised} for a session",
            Gain.PROGRESS: f"{counted(amount, 'segment')} filled",
        }[gain]


# fmt: off
ASK_AROUND = Action(
    "ask-around", "Ask around", "Buy the drinks, and listen.",
    ("web-of-contacts", "languages"), Save.CHARM, coins(5),
    success={Gain.RUMOUR: 1}, triumph={Gain.RUMOUR: 1, Gain.CONTACT: 1})
WORK_A_CONTACT = Action(
    "work-a-contact", "Work a contact", "Lunch, flattery and remembering the children’s names.",
    ("xenopsych", "web-of-contacts"), Save.CHARM, coins(20), aim=Aim.CONTACT,
    success={Gain.STANDING: 1}, triumph={Gain.STANDING: 1, Gain.FAVOUR: 1})
PERFORM = Action(
    "perform", "Perform", "Find a stage, or a corner, and put out a hat.",
    ("perform",), Save.LOOKS,
    success={Gain.WINNINGS: coins(15)}, triumph={Gain.WINNINGS: coins(25), Gain.CONTACT: 1})
GAMBLE = Action(
    "gamble", "Gamble", "You have a system.",
    ("sleight-of-hand", "human-computer"), Save.LOGIC, coins(20), needs_its_price=True, risk=2,
    success={Gain.WINNINGS: coins(35)}, triumph={Gain.WINNINGS: coins(70)})
TINKER = Action(
    "tinker", "Tinker", "Mend things for shopkeepers, who pay in discounts.",
    ("tinker", "repurpose", "make"), Save.REFLEXES, coins(10),
    success={Gain.DISCOUNT: coins(25)}, triumph={Gain.DISCOUNT: coins(50)})
DIG = Action(
    "dig", "Dig into a secret", "Find out what they are not telling you about a job.",
    ("search", "hacker", "security"), Save.LOGIC, coins(20), aim=Aim.JOB, risk=2,
    success={Gain.SECRET: 1}, triumph={Gain.SECRET: 1, Gain.CONTACT: 1})
PATCH = Action(
    "patch-the-ship", "Patch the ship", "Do the yard’s work yourself, with more tape.",
    ("structure", "tinker"), Save.POWER, coins(10), aim=Aim.SHIP,
    success={Gain.REPAIR: coins(40)}, triumph={Gain.REPAIR: coins(80)})
NURSE = Action(
    "nurse", "Nurse a crewmate", "Soup, stitches and no visitors. It does the healthy good too.",
    ("medicine", "first-aid"), Save.WILL, coins(10), aim=Aim.CREWMATE,
    success={Gain.HEALING: 1, Gain.BONUS: 2}, triumph={Gain.HEALING: 1, Gain.BONUS: 4},
    bonus=("Well nursed", Stat.HIT_POINTS))
LIE_LOW = Action(
    "lie-low", "Lie low", "Draw the blinds. Nothing can go wrong.",
    ("stealth", "survival"), Save.WILL, risk=0,
    success={Gain.BONUS: 1}, triumph={Gain.BONUS: 1, Gain.TRUCE: 1},
    bonus=("Well rested", Stat.INITIATIVE))
COURT = Action(
    "court", "Court someone", "Flowers, moonlight, and a choice of moons.",
    ("lover",), Save.LOOKS, coins(20), aim=Aim.CONTACT,
    success={Gain.ROMANCE: 1}, triumph={Gain.ROMANCE: 1, Gain.BONUS: 2},
    bonus=("Walking on air", Save.WILL))
PROJECT = Action(
    "project", "Push a long project", "The novel, the still, the death ray. It has a clock.",
    ("make", "lore", "exotech", "xenoarchaeology"), Save.TOUGHNESS, coins(10), aim=Aim.CLOCK,
    success={Gain.PROGRESS: 2}, triumph={Gain.PROGRESS: 3}, failure={Gain.PROGRESS: 1})
OWN_WORDS = Action(
    "own-words", "Something else", "Say what, and pick the roll. The GM says what comes of it.")
HELP = Action(
    "help", "Help a crewmate",
    "You both roll. One pass is a success, two are a triumph, and there is no trouble.",
    aim=Aim.CREWMATE, risk=0)
# fmt: on

ACTIONS = Catalogue(
    "Downtime (a house rule)",
    *(ASK_AROUND, WORK_A_CONTACT, PERFORM, GAMBLE, TINKER, DIG, PATCH, NURSE, LIE_LOW, COURT),
    *(PROJECT, OWN_WORDS, HELP),
)
