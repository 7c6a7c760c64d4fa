"""The state that a character is in: its pools, its conditions and the GM's modifiers."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager

from django.db.models import Model

from campaign.characters import hooks
from campaign.characters.models import SHEET_RELATIONS, Character, Condition
from campaign.core.prepared import prefetch
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import log
from rules.errors import Conflict, Fault, Invalid

MOST_CONDITIONS = 100


def is_dead(character: Character) -> bool:
    """Say whether the rules hold an active character dead, although no death is recorded."""
    is_unharmed = not character.spent  # That needs no sheet, which is slow to work out.
    return character.is_active and not is_unharmed and character.sheet.is_dead(character.spent)


def living(characters: Iterable[Character]) -> list[Character]:
    """Return these characters without any whom the rules hold dead."""
    characters = list(characters)
    prefetch([each for each in characters if each.spent], *SHEET_RELATIONS)
    return [each for each in characters if not is_dead(each)]


def is_fighting(character: Character) -> bool:
    """Say whether the character is in the fight that is running."""
    return hooks.fights.is_in_running_fight(character.campaign, "character", character.pk)


def require_not_fighting(character: Character) -> None:
    """Refuse, if the character is in the fight that is running."""
    if is_fighting(character):
        raise Conflict(f"{character} is in a fight. Act at the table, or wait for its end.")


def require_able(character: Character, by: Member) -> None:
    """Refuse a player whose character is dead, or in some other way unable to act."""
    if not by.is_gm and (state := character.sheet.incapacity(character.spent)):
        raise Conflict(f"{character} is {state}. Only {by.campaign.rules.gm} can do that now.")


def require_free_to_act(character: Character | None, by: Member) -> None:
    """Refuse a player whose character is in a fight, or is in no state to shop or handle gear."""
    if character and not by.is_gm:
        require_able(character, by)
        require_not_fighting(character)


def require_out_of_the_fight(item: Model, by: Member) -> None:
    """Refuse a player who would work on an item, such as a ship, that is fighting now."""
    if not by.is_gm and hooks.fights.is_in_running_fight(by.campaign, "item", item.pk):
        raise Conflict(f"{item} is in a fight. Act at the table, or wait for its end.")


def log_if_fighting(character: Character, text: str, by: Member) -> None:
    """Put a change to a fighting character's sheet in the table's log. Call inside locked()."""
    if is_fighting(character):
        hooks.fights.add_to_log(text, by)


def change_pools(*, character: Character, changes: Mapping[str, int], by: Member) -> None:
    """Add to or take from pools by hand. In a fight, or once dead, only the GM can add."""
    with locked(by.campaign, character):
        character.require_control(by)
        if not by.is_gm and any(change > 0 for change in changes.values()):
            require_not_fighting(character)
            if is_dead(character):
                require_able(character, by)
        if moved := apply_changes(character, changes, by):
            log_if_fighting(character, f"{character} was edited: {describe_changes(moved)}.", by)


def describe_changes(moved: Mapping[str, int]) -> str:
    """Return how far some pools moved in words, such as "Hit points -3"."""
    return ", ".join(f"{name} {change:+}" for name, change in moved.items())


def apply_changes(character: Character, changes: Mapping[str, int], by: Member) -> dict[str, int]:
    """Change pools, each within its limits, and return how far each moved. Call inside locked()."""
    character.require_active()
    gauges = character.gauges
    moved = {}
    for key, change in changes.items():
        if not (gauge := gauges.get(key)):
            raise Invalid(Fault("pool", f"The pools are: {', '.join(gauges) or 'none'}."))
        # A game can keep counts under an empty pool. Refilling it would wipe them.
        counts = [name for name in character.spent if name.startswith(f"{key}/")]
        if counts and not by.is_gm:
            raise Conflict(f"Only {by.campaign.rules.gm} can change {gauge.name} by hand now.")
        current = min(gauge.maximum, max(gauge.minimum, gauge.current + change))
        character.spent[key] = gauge.maximum - current
        if current > gauge.minimum:
            for name in counts:
                del character.spent[name]
        if current < gauge.current:
            character.spent = character.sheet.after_loss(key, character.spent)
        if current != gauge.current:
            moved[gauge.name] = current - gauge.current
    character.save()
    return moved


def add_condition(
    *, character: Character, key: str, label: str, by: Member, replacing: Collection[str] = ()
) -> None:
    """Give a character one of the game's conditions, first removing any that it is `replacing`."""
    with locked(by.campaign, character), no_knockout(character):
        character.require_control(by)
        character.conditions.filter(key__in=replacing).delete()
        _save_condition(Condition(character=character, key=key, label=label), by)


def add_modifier(*, character: Character, target: str, amount: int, label: str, by: Member) -> None:
    """Give a character the GM's own bonus or penalty to one total."""
    by.require_gm()
    with locked(by.campaign, character) as campaign, no_knockout(character):
        if target not in campaign.rules.targets:
            raise Invalid(Fault("target", f"A sheet has no total called “{target}”."))
        if not amount:
            raise Invalid(Fault("amount", "A modifier of 0 would change nothing."))
        _save_condition(
            Condition(character=character, target=target, amount=amount, label=label), by
        )


def remove_condition(*, condition: Condition, by: Member) -> None:
    """Take a condition or a modifier off a character. Only a GM can remove a modifier."""
    with locked(by.campaign, condition) as campaign, no_knockout(condition.character):
        condition.character.require_control(by)
        if condition.target:
            by.require_gm()
        elif not by.is_gm:
            require_not_fighting(condition.character)
        said = f"{condition.character} no longer has {condition}."
        log(campaign, said, by)
        log_if_fighting(condition.character, said, by)
        condition.delete()


@contextmanager
def no_knockout(character: Character) -> Iterator[None]:
    """Keep a change made inside the block from emptying a pool by lowering its maximum.

    The pool keeps its last point or, if it was at zero or below, falls no further.
    """
    floors = {key: min(gauge.current, 1) for key, gauge in character.gauges.items()}
    yield
    character.refresh_from_db()
    for key, gauge in character.gauges.items():
        if gauge.current < floors[key]:
            character.spent[key] = max(0, gauge.maximum - floors[key])
    character.save(update_fields=["spent"])


def _save_condition(condition: Condition, by: Member) -> None:
    """Save a new condition or modifier, and log it."""
    character = condition.character
    character.require_active()
    if character.conditions.count() >= MOST_CONDITIONS:
        raise Conflict(f"A character can have at most {MOST_CONDITIONS} conditions.")
    condition.save()
    log(by.campaign, f"{character} now has {condition}.", by)
    if condition.key:
        log_if_fighting(character, f"{character} now has {condition}.", by)
