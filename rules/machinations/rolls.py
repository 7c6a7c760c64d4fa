"""Rolling a skill, a save, an attack or a power straight from a sheet. Each gives a sentence."""

from collections.abc import Iterator
from functools import partial

from rules.dice import Roller, rolling_for
from rules.explained import Explained
from rules.fights.moves import Move, Number, Outlook, modifier, only, worked
from rules.machinations.checks import AttackCheck, SaveCheck, SkillCheck
from rules.machinations.kit import Roll, Strike
from rules.machinations.powers import Power
from rules.machinations.sheet import Sheet
from rules.machinations.workings import WORKINGS


def rolls_of(sheet: Sheet, roll: Roller) -> dict[str, Move]:
    return {move.key: move for move in _rolls(sheet, roll)}


def _rolls(sheet: Sheet, roll: Roller) -> Iterator[Move]:
    for save, total in sheet.saves.items():
        notes = [f"{text} ({source})" for source, text in sheet.reminders if save.label in text]
        yield _check(f"save:{save}", f"{save.label} save", total, SaveCheck, notes, roll)
    for key, ranks in sheet.skills.items():
        total = ranks.total.plus(("Hangover", -("hangover" in sheet.conditions)))
        notes = [f"{text} ({source})" for source, text in sheet.reminders if ranks.name in text]
        if ranks.skill.rolled:
            yield _check(f"skill:{key}", ranks.name, total, SkillCheck, notes, roll)
    for at, strike in enumerate(sheet.strikes):
        defence = Number("defence", "Their Defence", 0, 99, initial=12)
        asks = only(strike.attack and modifier(), strike.attack and defence)
        outlook = partial(_attack_outlook, strike)
        yield Move(
            f"attack:{at}", strike.name, partial(_attack, strike, roll), asks, outlook=outlook
        )
    for power in sheet.powers:
        theirs = power.save and Number("save", f"Their {power.save.label} save", 0, 99, initial=5)
        yield Move(
            f"power:{power.key}",
            power.name,
            partial(_power, sheet, power, roll),
            only(theirs, theirs and modifier(help="To their save.")),
            outlook=partial(_power_outlook, sheet, power),
            help=power.summary,
        )


def _check(
    key: str,
    name: str,
    total: Explained,
    kind: type[SaveCheck | SkillCheck],
    notes: list[str],
    roll: Roller,
) -> Move:
    def outlook(modifier: int) -> Outlook:
        target = total.plus(("Modifier", modifier))
        return Outlook(kind(target.value).odds, [(name, target)], notes)

    def do(modifier: int) -> str:
        result = kind(total.value + modifier).roll(rolling_for(name, roll))
        return f"{name}: {result.story}. {'Success' if result.passed else 'Failure'}."

    return Move(key, name, do, [modifier()], outlook=outlook)


def thrown(damage: Roll, roll: Roller) -> Explained:
    return Explained.of(*((f"d{sides}", roll(sides)) for _, sides in damage.dice)).plus(
        *damage.bonus.parts
    )


def _attack_outlook(strike: Strike, modifier: int = 0, defence: int = 0) -> Outlook:
    notes = [f"Damage {strike.damage}. {strike.note.capitalize()}"]
    if not strike.attack:
        return Outlook(notes=notes)
    to_hit = strike.attack.plus(("Modifier", modifier))
    return Outlook(AttackCheck(to_hit.value, defence).odds, [("To hit", to_hit)], notes)


def _attack(strike: Strike, roll: Roller, modifier: int = 0, defence: int = 0) -> str:
    said, is_critical = f"{strike.name}: ", False
    if strike.attack:
        check = AttackCheck(strike.attack.value + modifier, defence)
        passed, story, face = check.roll(rolling_for("the attack", roll))
        if not passed:
            return f"{said}{story}. A miss."
        is_critical = face == 20
        said += f"{story}. A {'critical ' * is_critical}hit, for "
    damage = thrown(strike.damage, rolling_for("damage", roll)).at_least(0)
    return f"{said}{worked(damage.plus(('Critical', damage.value * is_critical)))} damage."


def resistance(sheet: Sheet, power: Power, save: int) -> Explained:
    """A target's save against a power."""
    return Explained.of(
        ("Their save", save),
        ("Penetrating Insight", -sheet.rank("penetrating-insight")),
        (power.name, -5 * (power.key == "intellect-blaster")),
    )


def _power_outlook(sheet: Sheet, power: Power, save: int = 0, modifier: int = 0) -> Outlook:
    notes = [power.facts[0], *([power.figures(sheet.level)] if power.figures else [])]
    if not power.save:
        return Outlook(notes=notes)
    target = resistance(sheet, power, save).plus(("Modifier", modifier))
    return Outlook(1 - SaveCheck(target.value).odds, [("They resist on", target)], notes)


def _power(sheet: Sheet, power: Power, roll: Roller, save: int = 0, modifier: int = 0) -> str:
    said, working = f"{power.name}.", WORKINGS.get(power.key)
    if power.save:
        check = SaveCheck(resistance(sheet, power, save).value + modifier)
        resisted, story, _ = check.roll(rolling_for("their save", roll))
        said += f" Their {power.save.label} save: {story}."
        if resisted:
            return f"{said} They resist."
        said += " It takes hold."
    roll = rolling_for(power.name, roll)
    if working and working.dice:
        amount = working.amount(sheet.level, sheet.rank("ravaging-intellect"), roll)
        return f"{said} It {'heals' if working.heals else 'deals'} {worked(amount)}."
    if working:
        return f"{said} It lasts {working.duration(sheet.level, roll)} turns."
    return f"{said} {power.figures(sheet.level)}." if power.figures else said
