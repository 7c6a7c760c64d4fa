"""Treating a patient in a ship's medical bay."""

from campaign.characters.models import Character
from campaign.characters.services.health import require_out_of_the_fight
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.games.machinations.services.sheet_actions import rest
from campaign.starships.models import Ship
from rules.errors import Conflict
from rules.machinations.character.sheet import HIT_POINTS


def require_sickbay(ship: Ship) -> None:
    """Refuse, unless the ship is in service and has a medical bay."""
    ship.require_in_service()
    if not ship.sheet.goods.picks("medical-bay"):
        raise Conflict(f"{ship} has no medical bay.")


def treat(*, ship: Ship, patient: Character, nights: int, by: Member) -> int:
    """Rest a patient for some nights at a hospital's rate, and return the hit points regained."""
    with locked(by.campaign, ship, patient):
        patient.require_control(by)
        patient.require_active()
        require_sickbay(ship)
        require_out_of_the_fight(ship, by)
        before = patient.gauges[HIT_POINTS]
        if before.current == before.maximum:
            raise Conflict(f"{patient} is not hurt.")
        rest(character=patient, nights=nights, care="hospital", by=by)
        return patient.gauges[HIT_POINTS].current - before.current
