"""Ships with their stations, holds, logs and voyages, in an export. `fleet` adds Fate ships."""

from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.error_locations import fault_at
from campaign.core.export.sections import Section, add_sections
from campaign.crews.models import Campaign
from campaign.starships.colours import COLOURS
from campaign.starships.models import (
    CRAFT_KINDS,
    Cargo,
    Charge,
    LogLine,
    Passengers,
    Role,
    Ship,
    Station,
    Voyage,
    VoyageRates,
    is_craft,
)
from campaign.starships.selectors.hold import Hold
from rules.errors import Invalid
from rules.parsing import Json


def register() -> None:
    """Add this app's models to every export and import."""
    add_sections(
        Section(
            "ships",
            Ship,
            "item",
            optional="registry motto quirks paint trim world berths is_overruled repair_credit",
            is_new=True,
            implied_by=("items", _ship_of),
            after_import=_check_every_deed_has_a_ship,
            row_checker=checks.each_row(_check_ship),
            field_checks=dict.fromkeys(["paint", "trim"], checks.one_of(["", *COLOURS])),
            is_checked_first=True,
            prefetch=("item", "world"),
        ),
        Section(
            "stations",
            Station,
            "id item role character retainer",
            optional="turret",
            left_out="fate_ship rank",
            renamed={"item": "ship"},
            via="ship__campaign",
            field_checks={"role": checks.one_of(Role.values)},
        ),
        Section(
            "cargo",
            Cargo,
            "id ship name kilograms owner consignee destination is_contraband is_overruled",
            is_new=True,
        ),
        Section(
            "passengers",
            Passengers,
            "id ship name count destination is_overruled",
            via="ship__campaign",
            is_new=True,
        ),
        Section(
            "ship_log", LogLine, "id ship kind text by at fight", via="ship__campaign", is_new=True
        ),
        Section(
            "voyages",
            Voyage,
            "id way state ship origin to takes_crew light_years days is_overruled by at leg lines",
            is_new=True,
        ),
        Section(
            "voyage_charges",
            Charge,
            "id voyage berth traveller payer amount receipt",
            via="voyage__campaign",
            is_new=True,
        ),
        Section("voyage_rates", VoyageRates, "id fuel upkeep days", is_new=True),
    )


def _ship_of(item: Json) -> Json | None:
    """Return the ship that an older file's item stands for. Room aboard was not counted then."""
    if is_craft(item["goods"]):
        return {"item": item["id"], "is_overruled": item["aboard"] is not None}
    return None


def _check_every_deed_has_a_ship(campaign: Campaign) -> None:
    deeds = campaign.items.filter(goods__kind__in=CRAFT_KINDS, ship=None)
    if deed := deeds.first():
        raise fault_at("ships", None, "", f"It has no row for the item “{deed.name}”.")


def _check_ship(ship: Ship) -> object:
    """Return all that a ship's page shows of its sheet, so that a broken one raises now."""
    require(is_craft(ship.item.goods), "Its item is not a ship or a vehicle.")
    require(not ship.world or ship.world.is_revealed, "It is at a hidden world.")
    for overload in Hold(ship).overloads():
        raise Invalid(overload)
    sheet = ship.sheet
    totals = sheet.hit_points, sheet.defence, sheet.attack, sheet.armour, sheet.saves, sheet.crew
    return totals, sheet.speed, sheet.particulars, sheet.strikes, sheet.criticals
