"""Sectors, worlds and the crew's route in an export."""

from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.sections import Section, add_sections
from campaign.galaxy.models import FARTHEST, Leg, Sector, World
from campaign.galaxy.services import positions
from rules.machinations.worlds.planets import TYPES


def register() -> None:
    """Add this app's models to every export and import."""
    texts = checks.of_type(dict[str, str])
    add_sections(
        Section(
            "sectors",
            Sector,
            "id name seed is_quadrant density stars throws",
            optional="full_seed x y",
            after_import=positions.spread_out,
            field_checks={"stars": texts, "throws": texts},
            row_checker=checks.each_row(_check_sector),
        ),
        Section(
            "worlds",
            World,
            "id sector column row is_revealed name stars size moons types neighbours government "
            "authority individualism allegiance religion believers population culture feature "
            "hook throws description notes price_level",
            field_checks={"types": checks.list_of(checks.one_of(TYPES)), "throws": texts},
            row_checker=checks.each_row(_check_world),
            prefetch=("sector",),
        ),
        Section("legs", Leg, "id world at usual_level", optional="session"),
    )


def _check_sector(sector: Sector) -> None:
    """Refuse a sector whose stars and throws do not match its map, or that is too far out."""
    is_charted = sector.stars.keys() == sector.throws.keys() <= sector.squares.keys()
    require(is_charted, "Its stars and throws must be for the same squares of its map.")
    # New sectors may have been added beyond the farthest that a GM can move one to.
    require(max(abs(sector.x), abs(sector.y)) <= 2 * FARTHEST, "Its position is too far out.")


def _check_world(world: World) -> None:
    """Refuse a world that is off its sector's map."""
    require(world.square in world.sector.squares.values(), "It is off its sector's map.")
