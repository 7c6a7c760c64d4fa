"""A page hands the scene that it has read to `make_move`, which must never play a stale one."""

from campaign.combat.selectors.scenes import scene_of
from campaign.combat.services import tracker
from tests.campaign.combat.moves import ACE, BOLT, runner
from tests.table import fresh


def test_a_scene_is_read_again_if_someone_wrote_after_it_was_read(table):
    do = runner(table)
    do(None, "add-enemies", block="security-guard", name="Guard")
    do(None, "start", 20, 15, 5)
    late = fresh(table.gm)
    fight = fresh(do.fight)
    scene = scene_of(fight, late)

    do(ACE, "end-turn")
    assert fresh(fight).state["turn"] == [BOLT]
    # In the scene that was read, it is still Ace's turn, and Bolt has none to end.
    tracker.make_move(combat=fight, actor_id=BOLT, move="end-turn", by=late, scene=scene)

    state = fresh(fight).state
    assert [each["name"] for each in state["combatants"] if each["id"] in state["turn"]] == [
        "Guard"
    ]
