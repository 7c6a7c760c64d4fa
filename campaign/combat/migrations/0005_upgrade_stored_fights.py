"""Bring fights that the first release stored, and their undo steps, to the present form.

A companion gains the tag by which it is known to be in the fight already. That a character is
stable, or dead in The Game With No Name, moves from the fight to the character.
"""

from typing import Any

from django.db import migrations


def tag_companions(state: dict[str, Any]) -> None:
    for each in state.get("combatants", []):
        if each.get("master") and "block" in each["stats"]:
            each["stats"].setdefault("tag", each["name"])


def take_counts(state: dict[str, Any], game: str, active: set[int]) -> set[tuple[int, str]]:
    """Remove from the state what now belongs in `Character.spent`. Return each id and key."""
    counts = set()
    for each in state.get("combatants", []):
        if each.get("character") not in active:
            continue
        if game == "machinations" and each["conditions"].pop("stable", 0):
            counts.add((each["character"], "stable"))
        if game == "nameless" and each["out"] == "dead":
            each["out"] = ""
            counts.add((each["character"], "dead"))
    return counts


def upgrade_fights(apps: Any, schema_editor: Any) -> None:
    fights = apps.get_model("fights", "Fight").objects.exclude(phase="over")
    for fight in fights.select_related("campaign"):
        game = fight.campaign.game
        characters = fight.campaign.characters.filter(status="active").in_bulk()
        tag_companions(fight.state)
        counts = take_counts(fight.state, game, {*characters})
        fight.save(update_fields=["state"])
        is_running = fight.phase == "running"
        if is_running:
            for pk, key in counts:
                characters[pk].spent[key] = 1
                characters[pk].save(update_fields=["spent"])
        for step in fight.steps.order_by("-id"):
            tag_companions(step.before)
            earlier = take_counts(step.before, game, {*characters})
            if is_running:  # Undoing the step that set a count must now take it off the character.
                step.changes += [["spent", pk, key, 1] for pk, key in sorted(counts - earlier)]
                step.changes += [["spent", pk, key, -1] for pk, key in sorted(earlier - counts)]
            step.save(update_fields=["before", "changes"])
            counts = earlier


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0004_require_step_campaign"),
        ("characters", "0003_earlier_notes"),
    ]

    operations = [migrations.RunPython(upgrade_fights, migrations.RunPython.noop)]
