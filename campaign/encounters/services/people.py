"""The people whom a GM keeps."""

from collections.abc import Mapping
from typing import Any

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.encounters.models import Person, findings_as_json
from campaign.encounters.services.charts import overwritten
from rules.encounters import attitudes
from rules.encounters.findings import Finding
from rules.encounters.recorded_dice import RecordedDice
from rules.errors import Conflict

MOST_PEOPLE = 500
MOST_HISTORY = 20


def keep(
    *,
    by: Member,
    person: Person | None = None,
    truths: Mapping[str, str] | None = None,
    **fields: Any,
) -> Person:
    """Add someone, or change only the given fields and truths of `person`."""
    by.require_gm()
    with locked(by.campaign, person, fields.get("world"), fields.get("encounter")) as campaign:
        if not person and campaign.people.count() >= MOST_PEOPLE:
            raise Conflict(f"A campaign keeps at most {MOST_PEOPLE} NPCs. Delete one.")
        person = person or Person(campaign=campaign)
        for name, value in fields.items():
            setattr(person, name, value)
        kept = campaign.people.filter(encounter=person.encounter_id, finding=person.finding)
        if "encounter" in fields and (twin := kept.first()):
            raise Conflict(f"They are already saved, as {twin}.")
        person.own_truths = overwritten(person.own_truths, truths or {})
        person.save()
        return person


def influence(
    *, person: Person, by: Member, skill: int | None, dm: int = 0, who: str = ""
) -> Finding:
    """Throw to change a person's attitude, save that, and return the result."""
    by.require_gm()
    with locked(by.campaign, person):
        person.attitude, found = attitudes.influence(person.attitude, skill, dm, by.roll)
        _add_to_history(person, found.with_changes(label=f"Influence by {who}") if who else found)
        return found


def throw_truth(*, person: Person, by: Member) -> int:
    """Throw for which of a patron's six truths holds, save that, and return its number."""
    by.require_gm()
    with locked(by.campaign, person):
        dice = RecordedDice(by.roll)
        person.truth = truth = dice.throw("The twist", 1)
        _add_to_history(person, Finding(name=f"Twist {truth}", throws=tuple(dice.thrown)))
        return truth


def forget(*, person: Person, by: Member) -> None:
    """Delete a kept person."""
    by.require_gm()
    with locked(by.campaign, person):
        person.delete()


def _add_to_history(person: Person, found: Finding) -> None:
    """Put a result first in a person's history, and save the person."""
    person.history = [*findings_as_json([found]), *person.history][:MOST_HISTORY]
    person.save()
