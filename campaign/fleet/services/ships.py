"""Ships between battles: building, stations, repairs, maintenance, and the tables behind them."""

from collections.abc import Callable, Mapping, Sequence

from campaign.characters.models import Character
from campaign.combat import dice
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import announce
from campaign.fleet import records
from campaign.fleet.models import HouseTables, Post, Ship
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.fights.moves import Move, listed
from rules.fleet import compels
from rules.fleet.ships import Design, Sheet
from rules.fleet.tables import ROWS
from rules.fleet.upkeep import Bill
from rules.fleet.vessel import THE_CREW, Vessel
from rules.fleet.yard import Yard, by_hand
from rules.parsing import Json, folded

MOST_SHIPS = 200


def save(
    *, name: str, design: Design, by: Member, faction: str = "", ship: Ship | None = None
) -> Ship:
    """Any member builds and refits the crew's ships. A refit mends nothing."""
    if faction := "" if folded(faction) in map(folded, (THE_CREW, "crew")) else faction:
        by.require_gm()
    with locked(by.campaign, ship) as campaign:
        if ship:
            _require_in_port(ship, by)
        elif campaign.starships.count() >= MOST_SHIPS:
            raise Conflict(f"A campaign has at most {MOST_SHIPS} ships. Delete one first.")
        refuse(Sheet(design, records.tables_of(campaign)).faults())
        if ship and (damaged := records.vessel_of(ship).damage_dropped_by(design)):
            raise Conflict(f"That refit would take away damage. Repair {listed(damaged)} first.")
        others = campaign.starships.exclude(pk=ship.pk if ship else 0)
        faction = next((s.faction for s in others if folded(s.faction) == folded(faction)), faction)
        if any((folded(each.name), each.faction) == (folded(name), faction) for each in others):
            raise Invalid(Fault("name", f"{faction or 'The crew'} already has a {name}."))
        if not faction:
            announce(f"{by} {'refitted' if ship else 'built'} the starship {name}.", by)
        ship = ship or Ship(campaign=campaign)
        ship.name = name
        ship.faction = faction
        ship.design = design.as_json()
        ship.save()
        return ship


def delete(*, ship: Ship, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, ship):
        _require_in_port(ship, by)
        ship.delete()
        return f"{ship} is deleted."


def take_post(*, ship: Ship, character: Character, skill: str, rank: int, by: Member) -> str:
    """Leaves any other. It can be done in the middle of a battle."""
    with locked(by.campaign, ship, character):
        character.require_control(by)
        character.require_active()
        if skill not in (stations := records.vessel_of(ship).sheet.stations):
            raise Invalid(Fault("skill", f"{ship} has no such station."))
        Post.objects.update_or_create(
            character=character, defaults={"ship": ship, "skill": skill, "rank": rank}
        )
        return f"{character} takes {ship}’s {stations[skill]} station."


def leave_post(*, post: Post, by: Member) -> str:
    with locked(by.campaign, post):
        post.character.require_control(by)
        post.delete()
        return f"{post.character} stands down."


def moves(vessel: Vessel, by: Member, say: Callable[[str], None] = lambda text: None) -> list[Move]:
    """What can be done for a ship between battles."""
    campaign = by.campaign
    if vessel.id in (engaged := records.engagements(campaign)):
        return []
    friends = campaign.starships.filter(faction=vessel.faction).exclude(
        pk__in=[vessel.id, *engaged]
    )
    neighbours = records.vessels(campaign, friends)
    payers = dict(campaign.characters.active().controlled_by(by).values_list("pk", "name"))
    found = [*Yard(vessel, by.roll, say, neighbours).moves()]
    found += Bill(vessel, by.roll, say, payers).moves(by.is_gm)
    found += [compels.move(vessel, say), by_hand(vessel, say)] * by.is_gm
    return [move for move in found if move.is_possible]


def find(among: Sequence[Move], key: str) -> Move:
    if not (move := next((each for each in among if each.key == key), None)):
        raise Conflict("That cannot be done now.")
    return move


def act(*, ship: Ship, move: str, by: Member, answers: Json | None = None) -> str:
    with locked(by.campaign, ship):
        _require_in_port(ship, by)
        vessel = records.vessel_of(ship)
        said = list[str]()
        found = find(moves(vessel, by, said.append), move)
        found.do(**found.read(answers or {}))
        ship.design = vessel.design.as_json()
        ship.condition = vessel.condition.model_dump()
        ship.save()
        return dice.record(" ".join(said), by, secret=bool(ship.faction))


def set_tables(*, rows: Mapping[str, Sequence[int]], by: Member) -> str:
    """The rows that are not given stay as they are. A ship that becomes illegal is let stand."""
    by.require_gm()
    refuse(fault for key, values in rows.items() for fault in ROWS[key].faults(values))
    with locked(by.campaign) as campaign:
        house, _ = HouseTables.objects.get_or_create(campaign=campaign)
        wanted = house.changed | {key: [*values] for key, values in rows.items()}
        changed = {key: each for key, each in wanted.items() if each != [*ROWS[key].usual]}
        if changed == house.changed:
            return "Nothing was changed."
        house.changed = changed
        house.save()
        return announce("The fleet’s tables were changed.", by)


def _require_in_port(ship: Ship, by: Member) -> None:
    if ship.faction:
        by.require_gm()
    if battle := records.engagements(by.campaign).get(ship.pk):
        raise Conflict(f"{ship} is fighting in {battle}. Wait for its end.")
