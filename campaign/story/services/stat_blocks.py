"""Giving a contact a stat block, and bringing them into a fight with it."""

from campaign.combat.models import Fight
from campaign.combat.services import fights, tracker
from campaign.core.limits import LONGEST_NAME
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.story.models import Contact
from campaign.story.selectors import appearances, stat_blocks
from rules.errors import Conflict
from rules.parsing import Json


def save(*, contact: Contact, stat_block: Json, by: Member) -> None:
    """Give a contact this stat block or, with an empty one, take theirs away."""
    by.require_gm()
    with locked(by.campaign, contact) as campaign:
        if stat_block:
            stat_block = stat_blocks.in_full(campaign, stat_block)
            stat_blocks.work_out(campaign, stat_block)
        contact.stat_block = stat_block
        contact.save()


def add_to_fight(
    *,
    contact: Contact,
    by: Member,
    fight: Fight | None = None,
    in_new_fight: bool = False,
    count: int = 1,
    hidden: bool = False,
    friendly: bool = False,
) -> Fight:
    """Put a contact into a fight, by default the current one, and return that.

    A person joins a fight once. A faction can send any `count` of its people, again and again.
    """
    by.require_gm()
    with locked(by.campaign, contact, fight) as campaign:
        if not stat_blocks.summary_of(campaign, contact.stat_block):
            raise Conflict(f"{contact} has no stat block. Give them one first.")
        if in_new_fight:
            fight = tracker.prepare(kind=Fight, name="", by=by)
        fight = fight or fights.current_or_new(by=by)
        earlier = contact.appearances.filter(fight=fight).first()
        is_in_it = earlier and appearances.combatant_of(earlier)
        if is_in_it and not contact.is_faction:
            raise Conflict(f"{contact} is already in {fight}.")
        joining = {"name": str(contact)[:LONGEST_NAME], "hidden": hidden, "friendly": friendly}
        answers = contact.stat_block | joining | {"count": count if contact.is_faction else 1}
        tracker.make_move(combat=fight, move=stat_blocks.MOVE, answers=answers, by=by)
        if not is_in_it:
            newcomer = {"combatant": fight.state["combatants"][-1]["id"]}
            contact.appearances.update_or_create(fight=fight, defaults=newcomer)
        return fight
