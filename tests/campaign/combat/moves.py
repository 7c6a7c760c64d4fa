"""Making a stored fight's moves, with chosen dice."""

from campaign.combat.models import Fight
from campaign.combat.services import tracker
from tests.rules.dice import loaded
from tests.table import fresh

ACE = 1
BOLT = 2


def id_of(fight, who):
    """Return the id of the combatant with this name. Anything else is returned as it is."""
    return next((c["id"] for c in fresh(fight).state["combatants"] if c["name"] == who), who)


def runner(table):
    """Prepare a fight, and return a function that makes the GM's moves. Names stand for ids."""
    fight = tracker.prepare(kind=Fight, name="Brawl", by=table.gm)

    def do(who, move, *faces, **answers):
        table.gm.roll = loaded(*faces)
        if "target" in answers:
            answers["target"] = id_of(fight, answers["target"])
        if "targets" in answers:
            answers["targets"] = [id_of(fight, each) for each in answers["targets"]]
        tracker.make_move(
            combat=fight, actor_id=id_of(fight, who), move=move, answers=answers, by=table.gm
        )
        assert not table.gm.roll.left

    do.fight = fight
    return do
