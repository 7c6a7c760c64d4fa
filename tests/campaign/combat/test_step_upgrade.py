"""What a released database holds for undoing still works after it is migrated."""

import json

import pytest

from tests.campaign.hosting.sites import DUMPS, site_in, upgraded

UNDO_EVERYTHING = """
import json
from campaign.combat.models import Fight, Step
from campaign.combat.services import undoing
from campaign.fleet.models import Battle
found = {"campaigns": sorted(Step.objects.values_list("campaign", flat=True))}
for combat in (Battle.objects.get(), Fight.objects.get()):
    gm = combat.campaign.members.get(name="captain")
    undone = []
    for step in combat.steps.all():
        lines = list(step.lines.order_by("pk").values_list("pk", flat=True))
        undone.append([undoing.undo(combat=combat, step_id=step.pk, by=gm).text, lines])
    found[combat.NOUN] = [undone, combat.lines.count(), combat.phase]
found["ships"] = Battle.objects.get().state["ships"]
print(json.dumps(found))
"""


@pytest.mark.slow
def test_the_steps_of_a_released_database_can_be_undone(tmp_path):
    site = site_in(tmp_path / "site")
    site.manage("restore", upgraded(DUMPS / "0.1.0.sql.gz"))
    found = json.loads(site.manage("shell", "--no-imports", "-c", UNDO_EVERYTHING))
    # Read from the dump: fleet_step, fleet_step_lines, fights_step and fights_line.
    battle = [["Undone: Add a ship.", [3]], ["Undone: Add a ship.", [2]]]
    battle.append(["Undone: Change a zone.", [1]])
    fight = [["Undone: Start the fight.", [5, 6, 7, 8, 9, 10]], ["Undone: Add enemies.", [4]]]
    assert found == {
        "campaigns": [1] * 5,
        "battle": [battle, 3, "prepared"],
        "fight": [fight, 2, "prepared"],
        "ships": [],
    }
