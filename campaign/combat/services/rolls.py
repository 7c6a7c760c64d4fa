"""Rolls that go to the table's log."""

from campaign.combat.models import Line
from campaign.crews.lock import locked
from campaign.crews.models import Member
from rules.dice_notation import read


def roll(*, expression: str, by: Member, label: str = "", secret: bool = False) -> Line:
    """Roll a dice expression into the log. Words after the dice are added to the label."""
    found = read(expression)
    total, story = found.roll(by.roll)
    labels = ", ".join(filter(None, [label, found.label]))
    what = f"{found.dice} for {labels}" if labels else found.dice
    return log_roll(f"{by} rolled {what}: {story} = {total:,}", by, secret, total)


def log_roll(text: str, by: Member, secret: bool = False, total: int | None = None) -> Line:
    """Write a roll that has been made into the log. Only a GM can keep one secret."""
    if secret:
        by.require_gm()
    with locked(by.campaign) as campaign:
        player_text = "" if secret else text
        return campaign.lines.create(
            by=by, text=text, player_text=player_text, total=total, is_typed=by.has_typed
        )


def set_real_dice(*, on: bool, by: Member) -> None:
    """Save whether a member types in real dice, or lets the app roll."""
    with locked(by.campaign):
        by.real_dice = on
        by.save(update_fields=["real_dice"])
