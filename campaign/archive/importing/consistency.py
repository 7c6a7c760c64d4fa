"""Whether a campaign that has just been inserted holds together. If not, it is erased."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from campaign.archive.importing.error_locations import fault_at, place, require
from campaign.archive.importing.validation import Stage, read_all
from campaign.archive.sections import SECTIONS
from campaign.archive.services.batches import in_batches
from campaign.characters.models import Character, Revision, Status
from campaign.crews.models import Campaign, Member
from campaign.encounters.models import AnimalTable
from campaign.galaxy.models import Sector, World
from campaign.games.machinations.models import Draft, Menace, Station
from campaign.games.machinations.services import drafts, ships
from campaign.games.nameless.models import Petition, Roll
from campaign.ledger.audit import discrepancies
from campaign.ledger.models import Owner
from campaign.market.models import Item, Order, OrderKind
from campaign.market.services.shop import Shop
from campaign.sessions.models import Session, State
from campaign.sessions.services import payout
from rules.encounters.findings import Finding
from rules.encounters.reference import CHARTS
from rules.errors import Invalid
from rules.machinations.content.classes import MAX_LEVEL
from rules.money import XP


def inspect(gm: Member) -> Iterator[float]:
    """Raise at the first fault. As it goes, yield the share of the checks that are done."""
    campaign = gm.campaign
    _books(campaign)
    shop = Shop(campaign)
    stage = Stage(gm)
    played = campaign.sessions.played().count()
    checks: dict[str, Callable[[Any], object]] = {
        "revisions": _revision,
        "items": _item,
        "characters": _character,
        "sessions": lambda session: _session(session, played),
        "offers": lambda offer: shop.catalogue[offer.listing],
        "orders": _order,
        "menaces": _menace,
        "stations": _station,
        "drafts": _draft,
        "checks": _roll,
        "petitions": _petition,
        "fights": stage.fight,
        "starships": stage.starship,
        "battles": stage.battle,
        "sectors": _sector,
        "worlds": _world,
        "animal_tables": _animal_table,
        "encounters": lambda encounter: [*map(_finding, encounter.found.values())],
        "people": lambda person: [*map(_finding, person.thrown)],
    }
    for done, (name, check) in enumerate(checks.items()):
        for at, row in enumerate(_rows(name, campaign), 1):
            with place(name, at):
                check(row)
        yield (done + 1) / len(checks)


RELATED = {
    "revisions": ["character__campaign"],
    "items": ["campaign", "holder__campaign", "receipt__source"],
    "worlds": ["sector"],
}


def _rows(name: str, campaign: Campaign) -> Iterator[Any]:
    for batch in in_batches(SECTIONS[name].rows_of(campaign)):
        yield from batch.prefetch_related(*RELATED.get(name, ()))


def _books(campaign: Campaign) -> None:
    shared = campaign.accounts.exclude(owner=Owner.CHARACTER).values_list("owner", "currency")
    wanted = {(Owner.OUTSIDE, key) for key in campaign.rules.currencies}
    wanted.add((Owner.CREW, campaign.coin_key))
    with place("accounts"):
        require({*shared} == wanted, "Expected a crew purse, and an outside for each currency.")
        held = [a.pk for each in campaign.characters.all() for a in each.accounts.values()]
        own = campaign.accounts.filter(owner=Owner.CHARACTER).values_list("pk", flat=True)
        require(sorted(held) == sorted(own), "Each character needs accounts of its own.")
    for discrepancy in discrepancies(campaign):
        found = re.match(r"(\w+) (\d+) ", discrepancy)
        assert found, "An audit names the transfer or the account first."
        section = f"{found[1].lower()}s"
        at = SECTIONS[section].rows_of(campaign).filter(pk__lte=found[2]).count()
        said = f"The ledger does not add up. {found[1]} {at} {discrepancy[found.end() :]}"
        raise fault_at(section, at, "", said)
    inside = campaign.accounts.exclude(owner=Owner.OUTSIDE)
    effects = campaign.transfers.exclude(effect="")
    if stray := effects.filter(source__in=inside, destination__in=inside).last():
        at = campaign.transfers.filter(pk__lte=stray.pk).count()
        raise fault_at("transfers", at, "effect", "An effect pays to or from the outside.")


def _revision(revision: Revision) -> None:
    """A broken rule may have been let stand, but not a key that is in no catalogue."""
    campaign = revision.character.campaign
    most = MAX_LEVEL if campaign.rules.levels else 1
    require(1 <= revision.level <= most, f"Its level must be from 1 to {most}.")
    for fault in campaign.rules.faults(revision.build, campaign.situation(revision.level)):
        require(not re.match("There is no(thing)? ", fault.message), fault.message)
    read_all(revision.sheet)


def _item(item: Item) -> None:
    require(item.aboard_id != item.pk, "It cannot be aboard itself.")
    if ships.is_craft(item):
        read_all(ships.sheet_of(item))


def _character(character: Character) -> None:
    campaign = character.campaign
    numbers = [*character.revisions.values_list("number", "pk")]
    require(numbers and numbers[0][1] == character.revision_id, "Its revision must be its last.")
    require([n for n, _ in numbers] == [*range(len(numbers), 0, -1)], "A revision is missing.")
    is_whole = character.accounts.keys() == campaign.rules.currencies.keys()
    is_whole &= (character.purse.currency, character.xp.currency) == (campaign.coin_key, XP)
    require(is_whole, "It needs an account in each of the game's currencies.")
    has_left = character.status in (Status.DEAD, Status.RETIRED)
    require(character.left_at or not has_left, f"It is {character.status}, so it needs left_at.")
    heirs = [character]
    while heir := heirs[-1].heir:
        require(heir not in heirs, "Its heirs go round in a circle.")
        heirs.append(heir)
    read_all(character.sheet)
    character.sheet.as_json()


def _session(session: Session, played: int) -> None:
    is_planned = session.state == State.PLANNED
    is_numbered = session.number in ([None] if is_planned else range(1, played + 1))
    require(is_numbered, "Sessions are numbered from 1, as they are opened.")
    is_over = session.state == State.SETTLED
    require(is_planned or is_over or session.number == played, "Only the last can be under way.")
    has_ended = session.state not in (State.PLANNED, State.OPEN)
    require(has_ended == bool(session.ended_at), "Its ended_at does not go with its state.")
    rules = session.campaign.rules
    if has_ended:
        rules.ending.model_validate(session.ending)
    if session.state == State.PAYING_OUT:
        payout.as_it_stands(session)
    is_ashore = session.closed_at or session.state in (State.SHORE_LEAVE, State.CLOSING)
    require(rules.evaporates or not is_ashore, "This game has no shore leave.")


def _order(order: Order) -> None:
    order.campaign.require_shore_leave()
    require(order.goods or order.kind != OrderKind.BUY, "It needs goods.")
    is_for_loan = order.kind in (OrderKind.INSTALMENT, OrderKind.REST)
    require(is_for_loan == bool(order.loan_id), "Its loan does not go with its kind.")


def _menace(menace: Menace) -> None:
    read_all(menace.plan)


def _station(station: Station) -> None:
    require(ships.is_craft(station.item), "Its item is not a ship or a vehicle.")
    require(bool(station.character_id) != bool(station.retainer_id), "One person mans it.")


def _draft(draft: Draft) -> None:
    if draft.build:
        with suppress(Invalid):  # The builder says what is wrong with it.
            read_all(drafts.Bench(draft).sheet)
    require(draft.build or not (draft.character_id or draft.submitted), "It needs a build.")


def _roll(roll: Roll) -> None:
    require(roll.attempts, "It needs a check.")
    for attempt in roll.attempts:
        for each in (attempt, *attempt.reached):
            read_all(each)
        for check in attempt.checks:
            is_whole = len(check.faces) == check.knack.dice + 1
            require(is_whole and {*check.shown} <= {*range(1, 7)}, f"{check.faces} is no throw.")


def _petition(petition: Petition) -> None:
    require(petition.picks or petition.goods, "It asks for nothing.")


def _sector(sector: Sector) -> None:
    is_charted = sector.stars.keys() == sector.throws.keys() <= sector.squares.keys()
    require(is_charted, "Its stars and throws must be for the same squares of its map.")


def _world(world: World) -> None:
    require(world.square in world.sector.squares.values(), "It is off its sector's map.")


def _animal_table(table: AnimalTable) -> None:
    require(len(table.findings) == 5 * table.dice + 1, "It needs a finding for each total.")
    for each in table.rows.values():
        _finding(each)


def _finding(finding: Finding) -> None:
    for key in finding.charts:
        require(key in CHARTS, f"There is no table “{key}”.")
    if finding.animal:
        read_all(finding.animal)
    for each in finding.sequels:
        _finding(each)
