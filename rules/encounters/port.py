"""A week in port: the law and the street each day, and one chance each of a job and a rumour."""

from collections.abc import Iterator

from rules.dice import Roller
from rules.encounters.charts import Charts, roll_on_chart
from rules.encounters.findings import Finding
from rules.encounters.people_tables import PATRONS, RUMOURS, STRANGERS
from rules.encounters.recorded_dice import RecordedDice

DAYS = range(1, 8)
HAPPENS_ON = {STRANGERS.key: 8, PATRONS.key: 9, RUMOURS.key: 7}
BANS = {
    1: "poison gas, explosives, undetectable weapons, weapons of mass destruction",
    2: "portable energy weapons",
    3: "heavy weapons",
    4: "light assault weapons, submachine guns",
    5: "concealable weapons",
    6: "all firearms but shotguns and stunners",
    7: "shotguns",
    8: "blades, stunners",
    9: "any weapon outside the home",
    10: "any weapon at all",
}
"""What each law level adds to those below it."""
STOPPED = Finding(name="Papers, please", text="An officer stops the crew. What are they carrying?")


def describe_law(law_level: int | None, roll: Roller) -> tuple[int, Finding]:
    """Return a law level, and what it bans as a finding.

    With none given, that of one state on a balkanised world is rolled (E16).
    """
    dice = RecordedDice(roll)
    if law_level is None:
        lenience = dice.throw("Lenience of this state", 1)
        law_level = dice.throw("Law level", 1, ("lenience", -lenience), ("always", +5))
    strictness = ("none", "low", "medium", "high", "extreme")[min(4, (law_level + 2) // 3)]
    banned = "; ".join(ban for level, ban in BANS.items() if level <= law_level)
    return law_level, Finding(
        label="The law",
        name=f"Law level {law_level} ({strictness})",
        text=f"Banned: {banned}." if banned else "Nothing is banned.",
        throws=tuple(dice.thrown),
    )


def legal_check(label: str, law_level: int, roll: Roller) -> Finding:
    """Roll whether an officer stops the crew."""
    dice = RecordedDice(roll)
    is_stopped = dice.throw(f"{label}: legal, {law_level} or less", 2) <= law_level
    return (STOPPED if is_stopped else Finding()).with_changes(label=label, check=dice.thrown[0])


def social_check(label: str, key: str, charts: Charts, roll: Roller) -> Finding:
    """Roll whether a patron, a rumour or a stranger turns up, and if so which."""
    check = RecordedDice(roll)
    needed = HAPPENS_ON[key]
    happens = check.throw(f"{label}: {charts[key].title.lower()}, {needed}+", 2) >= needed
    found = roll_on_chart(key, charts, RecordedDice(roll)) if happens else Finding()
    return found.with_changes(label=label, check=check.thrown[0])


def roll_week(law_level: int | None, charts: Charts, roll: Roller) -> Iterator[Finding]:
    """Yield the law, the week's patron and rumour, and each day's two checks."""
    law_level, law = describe_law(law_level, roll)
    yield law
    yield social_check("This week’s patron", PATRONS.key, charts, roll)
    yield social_check("This week’s rumour", RUMOURS.key, charts, roll)
    for day in DAYS:
        yield legal_check(f"Day {day}", law_level, roll)
        yield social_check(f"Day {day}", STRANGERS.key, charts, roll)
