"""Ships between battles: building, stations, repairs, maintenance, and the tables behind them."""

from collections.abc import Callable, Mapping, Sequence

from campaign.characters.models import Character
from campaign.combat.models import Line
from campaign.combat.services.rolls import log_roll
from campaign.crews import news
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.fleet import hooks
from campaign.fleet.models import HouseTables
from campaign.fleet.selectors import scenes
from campaign.starships.models import FateShip, Station
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.fights.moves import Move
from rules.fleet import compels
from rules.fleet.maintenance import Maintenance
from rules.fleet.repairs import Repairs, set_damage_move
from rules.fleet.ship_design import Design, Sheet
from rules.fleet.ship_state import THE_CREW, Vessel
from rules.fleet.tables import ROWS
from rules.parsing import Json, folded
from rules.wording import listed

MOST_SHIPS = 200


def save(
    *, name: str, design: Design, by: Member, faction: str = "", ship: FateShip | None = None
) -> FateShip:
    """Build a ship, or refit `ship`, which mends nothing. Only a GM can do so for a faction."""
    if folded(faction) in (folded(THE_CREW), "crew"):
        faction = ""
    if faction:
        by.require_gm()
    with locked(by.campaign, ship) as campaign:
        if ship:
            _require_in_port(ship, by)
        elif campaign.starships.count() >= MOST_SHIPS:
            raise Conflict(f"A campaign has at most {MOST_SHIPS} ships. Delete one first.")
        refuse(Sheet(design, scenes.tables_of(campaign)).faults())
        if ship and (damaged := scenes.vessel_of(ship).damage_dropped_by(design)):
            raise Conflict(f"That refit would take away damage. Repair {listed(damaged)} first.")
        others = campaign.starships.exclude(pk=ship.pk if ship else 0)
        faction = next((s.faction for s in others if folded(s.faction) == folded(faction)), faction)
        if any((folded(each.name), each.faction) == (folded(name), faction) for each in others):
            raise Invalid(Fault("name", f"{faction or 'The crew'} already has a {name}."))
        if not faction:
            news.log(campaign, f"{by} {'refitted' if ship else 'built'} the starship {name}.", by)
        ship = ship or FateShip(campaign=campaign)
        if faction not in ("", ship.faction):
            hooks.on_new_faction(campaign, faction)
        ship.name = name
        ship.faction = faction
        ship.design = design.as_json()
        ship.save()
        return ship


def delete(*, ship: FateShip, by: Member) -> None:
    by.require_gm()
    with locked(by.campaign, ship):
        _require_in_port(ship, by)
        ship.delete()


def take_station(
    *, ship: FateShip, character: Character, skill: str, rank: int, by: Member
) -> Station:
    """Put a character at a station, leaving any other. It can be done during a battle."""
    with locked(by.campaign, ship, character):
        character.require_control(by)
        character.require_active()
        if skill not in scenes.vessel_of(ship).sheet.stations:
            raise Invalid(Fault("skill", f"{ship} has no such station."))
        station, _ = Station.objects.update_or_create(
            character=character,
            ship=None,
            defaults={"fate_ship": ship, "role": skill, "rank": rank},
        )
        return station


def moves_in_port(
    vessel: Vessel, by: Member, say: Callable[[str], None] = lambda text: None
) -> list[Move]:
    """Return the moves open to a ship between battles. Once made, one tells `say` its result."""
    campaign = by.campaign
    engaged = scenes.battles_by_ship(campaign)
    if vessel.id in engaged:
        return []
    friends = campaign.starships.filter(faction=vessel.faction).exclude(
        pk__in=[vessel.id, *engaged]
    )
    neighbours = scenes.vessels(campaign, friends)
    payers = dict(campaign.characters.active().controlled_by(by).values_list("pk", "name"))
    found = [*Repairs(vessel, by.roll, say, neighbours).moves()]
    found += Maintenance(vessel, by.roll, say, payers).moves(by.is_gm)
    if by.is_gm:
        found += [compels.compel_move(vessel, say), set_damage_move(vessel, say)]
    return [move for move in found if move.is_possible]


def find_move(among: Sequence[Move], key: str) -> Move:
    """Return the move with this key, or raise `Conflict`."""
    for move in among:
        if move.key == key:
            return move
    raise Conflict("That cannot be done now.")


def make_move(*, ship: FateShip, move: str, by: Member, answers: Json | None = None) -> Line:
    """Make one of a ship's `moves_in_port`, and log it. A faction's ship is logged in secret."""
    with locked(by.campaign, ship):
        _require_in_port(ship, by)
        vessel = scenes.vessel_of(ship)
        said = list[str]()
        found = find_move(moves_in_port(vessel, by, said.append), move)
        found.do(**found.read(answers or {}))
        ship.design = vessel.design.as_json()
        ship.condition = vessel.condition.model_dump()
        ship.save()
        return log_roll(" ".join(said), by, secret=bool(ship.faction))


def set_tables(*, rows: Mapping[str, Sequence[int]], by: Member) -> Activity | None:
    """Change these rows of the fleet's tables, and return the log entry if any differed.

    A ship that becomes illegal is let stand.
    """
    by.require_gm()
    refuse(fault for key, values in rows.items() for fault in ROWS[key].faults(values))
    with locked(by.campaign) as campaign:
        house, _ = HouseTables.objects.get_or_create(campaign=campaign)
        wanted = house.changed | {key: [*values] for key, values in rows.items()}
        changed = {key: each for key, each in wanted.items() if each != [*ROWS[key].usual]}
        if changed == house.changed:
            return None
        house.changed = changed
        house.save()
        return news.log(campaign, "The fleet’s tables were changed.", by)


def _require_in_port(ship: FateShip, by: Member) -> None:
    """Refuse a ship that is in a running battle, and a faction's ship to anyone but a GM."""
    if ship.faction:
        by.require_gm()
    if battle := scenes.battles_by_ship(by.campaign).get(ship.pk):
        raise Conflict(f"{ship} is fighting in {battle}. Wait for its end.")
