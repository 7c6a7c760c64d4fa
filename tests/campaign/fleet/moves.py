"""Making a stored battle's moves, with chosen dice."""

from campaign.fleet.services import battles
from tests.rules.fleet.battling import fate_dice


def do(battle, by, move, ship=None, *dice, **answers):
    by.roll = fate_dice(*dice)
    battles.act(battle=battle, move=move, ship=ship and ship.pk, answers=answers, by=by)
