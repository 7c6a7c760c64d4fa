"""Making a stored battle's moves, with chosen dice."""

from campaign.combat.services import tracker
from tests.rules.fleet.battling import fate_dice


def do(battle, by, move, ship=None, *dice, **answers):
    by.roll = fate_dice(*dice)
    tracker.make_move(combat=battle, move=move, actor_id=ship and ship.pk, answers=answers, by=by)
