"""Throwing encounters, and what follows them. They are a secret, so nothing is announced.

Throws that are made in play use `by.roll`, which may be real dice. Preparation takes them by the
dozen, so the app always throws those itself.
"""

from collections.abc import Callable, Iterable
from typing import Any

from campaign.core.dice import app_dice
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.encounters import hooks
from campaign.encounters.models import Encounter, findings_as_json
from campaign.encounters.services.charts import charts_of
from campaign.galaxy.models import World
from rules.dice import Roller
from rules.encounters import port, space
from rules.encounters.charts import roll_on_chart
from rules.encounters.findings import Finding
from rules.encounters.recorded_dice import RecordedDice
from rules.errors import Conflict, Fault, Invalid

MOST_ENCOUNTERS = 200
MOST_SEQUELS = 20
OCCASIONS = {
    "passage": "Into a busy region and out",
    "contact": "A contact in space",
    "remote": "Far from any traffic",
}
SOUGHT = {"patrons": "A patron", "rumours": "A rumour", "random": "A stranger"}


def record(title: str, findings: Iterable[Finding], by: Member, **about: Any) -> Encounter:
    """Save what was thrown as an encounter. Past the limit, the oldest ones are deleted."""
    by.require_gm()
    with locked(by.campaign, about.get("world"), about.get("table")) as campaign:
        in_full = (hooks.add_details(campaign, each) for each in findings)
        encounter = campaign.encounters.create(
            title=title, findings=findings_as_json(in_full), **about
        )
        old = campaign.encounters.values_list("pk", flat=True)[MOST_ENCOUNTERS:]
        campaign.encounters.filter(pk__in=list(old)).delete()
        return encounter


def spend_week(
    *, by: Member, world: World | None = None, law_level: int | None = None
) -> Encounter:
    """Throw and save a week in port. A law level that is given overrides the world's."""
    if law_level is None and not world:
        raise Invalid(Fault("law_level", "Choose a world, or enter a law level from 0 to 10."))
    level = world.law_level if world and law_level is None else law_level
    week = port.roll_week(level, charts_of(by.campaign), app_dice)
    title = f"A week in port on {world}" if world else "A week in port"
    return record(title, week, by, kind="week", world=world, asked={"law_level": law_level})


def seek(*, chart: str, by: Member, world: World | None = None) -> Encounter:
    """Throw and save a stranger, a patron or a rumour, with no check for whether there is one."""
    found = roll_on_chart(chart, charts_of(by.campaign), RecordedDice(by.roll))
    title = f"{SOUGHT[chart]} on {world}" if world else SOUGHT[chart]
    return record(title, [found], by, world=world)


def fly(*, occasion: str, by: Member) -> Encounter:
    """Throw and save what a ship meets in space."""
    charts = charts_of(by.campaign)
    if occasion == "passage":
        found = space.roll_passage(charts, by.roll)
    else:
        found = [space.roll_contact(charts, by.roll, is_remote=occasion == "remote")]
    return record(OCCASIONS[occasion], found, by, kind="space", asked={"occasion": occasion})


def rethrow(*, encounter: Encounter, at: int, by: Member) -> None:
    """Replace a finding with another from the same table. The check that called for it stands."""

    def another(old: Finding) -> Finding:
        if not old.charts:
            raise Conflict("That did not come from a table that can be rolled on again.")
        new = roll_on_chart(old.charts[0], charts_of(by.campaign), RecordedDice(app_dice))
        return hooks.add_details(by.campaign, new.with_changes(label=old.label, check=old.check))

    with locked(by.campaign):
        _change_finding(encounter, at, another, by)
        encounter.contacts.filter(finding=at).update(encounter=None, finding=None)


def follow_up(
    *, encounter: Encounter, at: int, throw: Callable[[Finding, Roller], Finding], by: Member
) -> None:
    """Make a throw in play about one finding, such as its reaction, and keep the result with it."""

    def with_sequel(old: Finding) -> Finding:
        return old.with_changes(sequels=(throw(old, by.roll), *old.sequels)[:MOST_SEQUELS])

    _change_finding(encounter, at, with_sequel, by)


def discard(*, encounter: Encounter, by: Member) -> None:
    """Delete a saved encounter."""
    by.require_gm()
    with locked(by.campaign, encounter):
        encounter.delete()


def _change_finding(
    encounter: Encounter, at: int, change: Callable[[Finding], Finding], by: Member
) -> None:
    """Replace one of an encounter's findings with what `change` makes of it."""
    by.require_gm()
    with locked(by.campaign, encounter):
        found = encounter.found
        encounter.findings = findings_as_json((found | {at: change(found[at])}).values())
        encounter.save()
