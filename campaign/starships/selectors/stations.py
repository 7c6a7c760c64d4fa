"""Who is in each of a ship's rooms, and what each brings to a station."""

from typing import NamedTuple, Protocol, cast

from campaign.characters.models import SHEET_RELATIONS, Character, active_characters
from campaign.core.prepared import prefetch
from campaign.crews.models import Campaign, Member
from campaign.starships.deck_plan import Room, rooms_of, seated
from campaign.starships.models import Role, Ship, Station
from campaign.starships.selectors.hold import Hold
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.stats import Stat
from rules.machinations.equipment import holdings
from rules.machinations.equipment.craft import CraftSheet

STATION_SKILLS = {"engineer": ["tinker"], "sensors": ["search"], "medic": ["medicine", "first-aid"]}


class Retainer(Protocol):
    """What is read of a retainer, whose model is in an app above this one."""

    pk: int

    @property
    def entry(self) -> holdings.Retainer: ...


class Hand(NamedTuple):
    """A character or a retainer, in a room or wanted for one."""

    who: Character | Retainer
    station: Station | None
    brings: str
    """What they are good for in that room, such as "+4 to hit"."""

    @property
    def key(self) -> str:
        return hand_key(self.who)


class MannedRoom(NamedTuple):
    room: Room
    hands: list[Hand]


class Deck(NamedTuple):
    """A ship's rooms with everyone in them, as one member sees it."""

    rooms: list[MannedRoom]
    mine: Hand | None
    """The member's own character, whom a tap on a room moves."""
    manned: int
    """How many are at stations."""
    is_in_service: bool


def hand_key(who: Character | Retainer) -> str:
    """Return what stands for a character or a retainer in a form."""
    return f"{type(who).__name__}-{who.pk}"


def deck_of(hold: Hold, me: Member) -> Deck:
    """Return who is where. Those with no station are in the quarters of a ship in service."""
    ship = hold.ship
    craft = hold.sheet
    rooms = rooms_of(craft)
    posted = _stations_by_holder(hold)
    retainers = [each.retainer for each in hold.stations if each.retainer]
    everyone: list[Character | Retainer] = [*active_characters(me.campaign), *retainers]
    on_duty = [(who, posted[hand_key(who)]) for who in everyone if hand_key(who) in posted]
    manning = [who for who, _ in on_duty if isinstance(who, Character)]
    prefetch(manning, *SHEET_RELATIONS)
    places = seated(rooms, ((station.role, station.turret) for _, station in on_duty))
    hands: dict[Room, list[Hand]] = {room: [] for room in rooms}
    for (who, station), room in zip(on_duty, places, strict=True):
        hands[room].append(Hand(who, station, _contribution(who, station.role, craft)))
    is_in_service = not (ship.item.pawned_for or ship.item.wrecked)
    if is_in_service:
        quarters = next(room for room in rooms if room.kind in ("quarters", "seats"))
        characters = (who for who in everyone if isinstance(who, Character))
        hands[quarters] = [Hand(who, None, "") for who in characters if hand_key(who) not in posted]
    own = (each for room in rooms for each in hands[room] if _is_played_by(each.who, me))
    mine = min(own, key=lambda each: each.who.pk, default=None)
    return Deck([MannedRoom(*each) for each in hands.items()], mine, len(on_duty), is_in_service)


def candidates_for(ship: Ship, role: str, me: Member) -> list[Hand]:
    """Return everyone, each with their present station and what they would bring to this one.

    The member's own characters come first.
    """
    craft = ship.sheet
    posted = _stations_by_holder(Hold(ship))
    everyone = sorted(everyone_in(me.campaign), key=lambda who: not _is_played_by(who, me))
    characters = [who for who in everyone if isinstance(who, Character)]
    prefetch(characters, *SHEET_RELATIONS)
    return [
        Hand(who, posted.get(hand_key(who)), _contribution(who, role, craft)) for who in everyone
    ]


def everyone_in(campaign: Campaign) -> list[Character | Retainer]:
    """Return the active characters, and the retainers."""
    return [*campaign.characters.active(), *campaign.retainers.all()]


def _stations_by_holder(hold: Hold) -> dict[str, Station]:
    stations = hold.stations
    return {hand_key(who): each for each in stations if (who := each.character or each.retainer)}


def _is_played_by(who: Character | Retainer, me: Member) -> bool:
    return isinstance(who, Character) and who.player_id == me.pk


def _contribution(who: Character | Retainer, role: str, craft: CraftSheet) -> str:
    """Return what someone is good for at a station: their bonus to hit, or their skills."""
    attack = craft.attack.value
    if not isinstance(who, Character):
        entry = who.entry
        return f"{entry.attack + attack:+} to hit" if role == Role.GUNNER else entry.summary
    sheet = cast(Sheet, who.sheet)
    if role == Role.GUNNER:
        return f"{sheet.stats[Stat.RANGED_ATTACK].value + attack:+} to hit"
    keys = (STATION_SKILLS | {"pilot": craft.piloting_skills}).get(role, [])
    aid = craft.goods.picks("improved-sensors") if role == Role.SENSORS else 0
    known = (sheet.skills[key] for key in keys if key in sheet.skills)
    return ", ".join(f"{ranks.name} {ranks.total.value + aid}" for ranks in known)
