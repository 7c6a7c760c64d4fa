"""A psi power in one caster's hands: its figures, and what its dice come to outside a fight."""

from collections.abc import Iterator

from rules.dice import Roller
from rules.explained import Explained
from rules.fights.moves import Ask, Number, asks_among, total_with_parts
from rules.machinations.character.sheet import Sheet
from rules.machinations.content import power_effects as do
from rules.machinations.content.powers import Power
from rules.wording import counted


def figures(sheet: Sheet, power: Power) -> list[str]:
    """Return the power's numbers for this caster's level and skills, as short phrases."""
    found = [*power.phrases]
    if power.figures:
        found.append(power.figures(sheet.level))
    if power.save and (rank := sheet.rank("penetrating-insight")):
        found.append(f"-{rank} to the save")
    if power.damage and (rank := sheet.rank("ravaging-intellect")):
        found.append(f"+{rank} damage")
    if power.reach and (rank := sheet.rank("distant-mind")):
        found.append(f"{power.metres(sheet.level, rank)} m with Distant Mind")
    return found


def resistance(power: Power, insight: int, save: int = 0) -> Explained:
    """Return a target's save against a power, less the caster's Penetrating Insight."""
    return Explained.of(
        ("Their save", save), ("Penetrating Insight", -insight), (power.name, power.save_modifier)
    )


def asks(sheet: Sheet, power: Power) -> list[Ask]:
    """Return the questions that the caster must answer first. `psi` replaces the usual cost."""
    most = 0
    why = "1 more for each passenger."
    if power.effect(do.Teleport):
        most = power.level + sheet.level
    elif power.effect(do.CancelPower):
        most = max(each.level for each in sheet.content.powers.every_entry)
        why = "The level of the power to cancel."
    heal = power.effect(do.Heal)
    return asks_among(
        most and Number("psi", "Psi Points", power.level, most, initial=power.level, help=why),
        heal and heal.adds_patients_level and Number("patient", "Their level", 0, 100, initial=1),
    )


def roll_results(sheet: Sheet, power: Power, roll: Roller, patient: int = 0) -> tuple[str, str]:
    """Roll the power's dice. Return what they come to, and what the GM is then asked for."""
    results = [*_roll_effects(sheet, power, roll, patient)]
    prompts = []
    for effect in power.effects:
        if isinstance(effect, do.Prompt) and effect.amount:
            rolled = total_with_parts(effect.amount.roll(sheet.level, roll))
            results.append(effect.result.replace("{}", rolled))
        if isinstance(effect, do.Prompt):
            prompts.append(effect.text)
    if power.figures and not results:
        results.append(f"{power.figures(sheet.level)}.")
    if power.own_save:
        passed = sheet.roll_save(power.own_save, roll)
        verdict = "passes" if passed else "fails"
        results.append(f"The caster’s {power.own_save.label} save {verdict}.")
        if meditation := power.effect(do.Meditate):
            restored = f"Give back all their hit points. {meditation.prompt}"
            prompts.append(restored if passed else "Say how the day passes, with nothing gained.")
    return " ".join(results), " ".join(prompts) or f"Say what comes of it. {power.summary}"


def _roll_effects(sheet: Sheet, power: Power, roll: Roller, patient: int) -> Iterator[str]:
    """Roll the power's damage, healing or duration, and yield each result as a sentence."""
    ravaging = "Ravaging Intellect", sheet.rank("ravaging-intellect")

    def rolled(amount: do.Amount, *parts: tuple[str, int]) -> str:
        return total_with_parts(amount.roll(sheet.level, roll).plus(*parts))

    for effect in power.effects:
        match effect:
            case do.Damage():
                yield f"It deals {rolled(effect.amount, ravaging)}."
            case do.Heal(amount=do.Amount() as amount):
                yield f"It heals {rolled(amount, ('Their level', patient))}."
            case do.Quake():
                ruin = rolled(effect.to_buildings, ravaging)
                yield f"Buildings, and whoever is inside, take {ruin}."
            case do.Give(turns=do.Amount() as turns) | do.Bind(turns=turns):
                yield f"It lasts {counted(turns.roll(sheet.level, roll).value, 'turn')}."
            case do.Give(count=do.Amount() as count) if count.dice:
                yield f"It gives {rolled(count)} points to spend on rolls."
            case do.LendLevels():
                yield f"It adds {rolled(effect.levels)} to their level."
            case do.Wall():
                yield f"The wall has {rolled(effect.hit_points)} hit points."
            case do.ExtraTurns():
                yield f"Turns before time restarts: {rolled(effect.turns)}."
