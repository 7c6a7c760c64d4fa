"""The effects of a downtime result that the GM has accepted. Call everything inside locked().

Each returns a sentence that every member may read, or "" if there was nothing left to do it to.
"""

from collections.abc import Callable

from django.db.models import QuerySet

from campaign.characters.models import Character, Condition
from campaign.characters.services import health
from campaign.core.prepared import prepared
from campaign.crews.models import Member, Role
from campaign.galaxy.selectors.journeys import location
from campaign.games.machinations.models import Arrival, Downtime
from campaign.games.machinations.services import session_start
from campaign.plot.services import clocks, patrons, rumours
from campaign.sessions.models import Session, State
from campaign.starships.services import damage
from campaign.story.models import Contact
from campaign.story.services import favours, layers, standing, ties
from rules.encounters.attitudes import LADDER
from rules.encounters.people import Person
from rules.errors import Conflict
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.downtime.actions import DISCOUNTED_FROM, Aim, Gain
from rules.wording import mid_sentence

NEW_PROJECT_SEGMENTS = 6
SWEETHEART = "is sweet on"


def give(downtime: Downtime, by: Member) -> list[str]:
    """Apply each of a result's gains, and return what was done."""
    said = [GIVERS[gain](downtime, amount, by) for gain, amount in downtime.gains.items()]
    return [each for each in said if each]


def end_bonuses(session: Session) -> None:
    """Remove the bonuses from earlier shore leaves of those who played in this session."""
    for bonus in _bonuses_used(session, session.campaign_id, session.number or 0):
        health.remove_condition(condition=bonus, by=session.campaign.members.get(role=Role.GM))


@prepared
def _bonuses_used(session: Session, campaign_id: int, number: int) -> QuerySet[Condition]:
    earlier = Downtime.objects.filter(campaign=campaign_id, session__number__lt=number)
    played = Condition.objects.filter(character__attendances__session=session)
    return played.filter(pk__in=earlier.values("bonus"))


def _is_alive(character: Character) -> bool:
    return character.is_active and not health.is_dead(character)


def _rumour(downtime: Downtime, amount: int, by: Member) -> str:
    """Let the crew hear the result's rumour, and say so."""
    rumour = rumours.add(**downtime.rumour, world=location(by.campaign), is_heard=True, by=by)
    return f"Heard: “{rumour}”"


def _secret(downtime: Downtime, amount: int, by: Member) -> str:
    """Reveal the layer that the GM was shown or, for want of one, a true rumour."""
    if not (layer := downtime.proposed_layer):
        return _rumour(downtime, amount, by)
    if layer != layer.job.next_layer:
        raise Conflict(
            f"{downtime.character} found a later layer of “{layer.job}”. Reveal those above it "
            "first, or move it up."
        )
    layers.reveal(layer=layer, by=by)
    return "More of the truth about {target} is out, on the job’s page."


def _meet(downtime: Downtime, by: Member) -> Contact:
    """Give the result's stranger a page, as a friend of the crew."""
    person = Person.model_validate(downtime.stranger)
    met = patrons.keep_person(person=person, secret=False, world=location(by.campaign), by=by)
    standing.move(
        contact=met, steps=1, reason=f"Met {mid_sentence(downtime.character)} in port", by=by
    )
    return met


def _contact(downtime: Downtime, amount: int, by: Member) -> str:
    """Make the result's stranger a contact, and say so."""
    _meet(downtime, by)
    return "The crew now knows {stranger}."


def _standing(downtime: Downtime, amount: int, by: Member) -> str:
    """Raise the target's standing. One who cannot be won over any further owes a favour instead."""
    contact = downtime.target
    if not isinstance(contact, Contact):
        return ""
    if contact.standing >= max(LADDER):
        return "" if Gain.FAVOUR in downtime.gains else _favour(downtime, amount, by)
    standing.move(
        contact=contact,
        steps=1,
        reason=f"Time in port with {mid_sentence(downtime.character)}",
        by=by,
    )
    return f"Standing with {{target}} is now {contact.standing_name}."


def _favour(downtime: Downtime, amount: int, by: Member) -> str:
    """Have the contact owe the character a favour, and say so."""
    contact = downtime.target
    if not isinstance(contact, Contact):
        return ""
    text = f"For a good turn after {downtime.session}"
    favours.add(contact=contact, text=text, character=downtime.character, by=by)
    return "A favour is owed by {target}."


def _romance(downtime: Downtime, amount: int, by: Member) -> str:
    """Tie a sweetheart to the character. Courting the same one again raises their standing."""
    if downtime.is_for_new:
        downtime.contact = _meet(downtime, by)
        downtime.is_for_new = False
    contact = downtime.target
    if not isinstance(contact, Contact):
        return ""
    ends = {"source": ties.pin_of(contact), "target": ties.pin_of(downtime.character)}
    if by.campaign.ties.filter(label__iexact=SWEETHEART, **ends).exists():
        return _standing(downtime, amount, by)
    ties.add(source=contact, target=downtime.character, label=SWEETHEART, by=by)
    return f"{downtime.character} has a sweetheart in {{target}}."


def _truce(downtime: Downtime, amount: int, by: Member) -> str:
    """Raise the standing of the worst public enemy, except a sworn one."""
    known = by.campaign.contacts.kept().filter(note__secret=False)
    enemy = known.filter(standing__range=(min(LADDER), -1)).order_by("standing", "id").first()
    if not enemy:
        return ""
    standing.move(contact=enemy, steps=1, reason=f"{downtime.character} lay low", by=by)
    return f"An enemy has cooled off, and is now {enemy.standing_name}."


def _winnings(downtime: Downtime, amount: int, by: Member) -> str:
    """Pay the winnings if a session is in play, and say whether they are paid or waiting."""
    character = downtime.character
    if not _is_alive(character):
        return ""
    if arrival := Arrival.objects.filter(character=character, session__state=State.OPEN).first():
        session_start.collect_downtime_winnings(arrival, by)
        downtime.refresh_from_db(fields=["paid_in"])
    if downtime.paid_in_id:
        return f"{character} has collected {by.campaign.money(amount)}."
    return f"{by.campaign.money(amount)} comes with {mid_sentence(character)}’s next session."


def _discount(downtime: Downtime, amount: int, by: Member) -> str:
    """Give the character a discount in the shop, and say so."""
    if not _is_alive(downtime.character):
        return ""
    discount = by.campaign.discounts.create(
        character=downtime.character, amount=amount, least_price=amount * DISCOUNTED_FROM
    )
    return f"The shop will take {discount}."


def _repair(downtime: Downtime, amount: int, by: Member) -> str:
    """Mend the ship by so much money's worth, and say what that came to."""
    ship = downtime.ship
    if not ship or ship.item.wrecked:
        return ""
    points = damage.patch(ship=ship, worth=amount, by=by)
    said = [f"{points} HP repaired on {{target}}."] if points else []
    if ship.repair_credit:
        credit = by.campaign.money(ship.repair_credit)
        said.append(f"The yard will take {credit} off its next bill for {{target}}.")
    return " ".join(said)


def _healing(downtime: Downtime, amount: int, by: Member) -> str:
    """Bring the nursed crewmate back to full hit points, and say so."""
    if not (patient := downtime.crewmate) or not _is_alive(patient):
        return ""
    if health.is_fighting(patient):
        raise Conflict(f"{patient} is in a fight. Accept the nursing once that is over.")
    healed = health.apply_changes(patient, {HIT_POINTS: patient.spent.get(HIT_POINTS, 0)}, by)
    return f"{patient} is back to full hit points." if healed else ""


def _bonus(downtime: Downtime, amount: int, by: Member) -> str:
    """Add a modifier that lasts for one session, in place of an unused one of the same kind."""
    who = downtime.crewmate if downtime.action.aim == Aim.CREWMATE else downtime.character
    if not (downtime.action.bonus and who and _is_alive(who)):
        return ""
    label, total = downtime.action.bonus
    same_kind = who.conditions.filter(label=label, target=total)
    amount = max([amount, *(each.amount for each in same_kind)])
    same_kind.delete()
    health.add_modifier(character=who, target=total, amount=amount, label=label, by=by)
    downtime.bonus = who.conditions.last()
    return f"{who} has +{amount} {total.label} for the next session."


def _progress(downtime: Downtime, amount: int, by: Member) -> str:
    """Fill segments of the project's clock, starting it if it is new, and say so."""
    if downtime.is_for_new:
        downtime.clock = clocks.add(
            name=downtime.words, segments=NEW_PROJECT_SEGMENTS, character=downtime.character, by=by
        )
        downtime.is_for_new = False
    if not (downtime.clock and downtime.target):
        return ""
    clock = clocks.advance(clock=downtime.clock, steps=amount, by=by)
    if clock.is_full:
        return "Work on {target} is finished."
    return f"Work on {{target}} stands at {clock.filled} of {clock.segments}."


GIVERS: dict[Gain, Callable[[Downtime, int, Member], str]] = {
    Gain.RUMOUR: _rumour,
    Gain.CONTACT: _contact,
    Gain.STANDING: _standing,
    Gain.FAVOUR: _favour,
    Gain.ROMANCE: _romance,
    Gain.TRUCE: _truce,
    Gain.SECRET: _secret,
    Gain.WINNINGS: _winnings,
    Gain.DISCOUNT: _discount,
    Gain.REPAIR: _repair,
    Gain.HEALING: _healing,
    Gain.BONUS: _bonus,
    Gain.PROGRESS: _progress,
}
