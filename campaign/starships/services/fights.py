"""What a fight does to the crew's ships beyond their deeds: spilt cargo, and a line in the log."""

from django.core import serializers
from django.db.models import ForeignKey

from campaign.combat.hooks import Ships
from campaign.combat.models import Fight
from campaign.crews.models import Member
from campaign.starships.models import Cargo, LogLine, Ship
from campaign.starships.selectors.hold import Hold
from campaign.starships.selectors.places import world_of
from campaign.starships.services.log import record
from rules.fights.state import State
from rules.machinations.combat.conditions import FLED
from rules.machinations.combat.craft_outcomes import Outcome, outcomes
from rules.machinations.equipment.capacity import in_tons
from rules.parsing import Json
from rules.wording import listed

ENDINGS = {FLED: "Escaped", "surrendered": "Surrendered"}


class ShipsInFights(Ships):
    def change_cargo(self, lot_id: int, kilograms: int, kept: list[Json], by: Member) -> None:
        """Spill weight from a lot or, in undoing, give it back wherever the lot now is."""
        lot = by.campaign.cargo.filter(pk=lot_id).first() or _emptied_copy(lot_id, kept)
        if kilograms < 0:
            kept += serializers.serialize("python", [lot])
        lot.kilograms += kilograms
        lot.save()
        if kilograms > 0 and lot.ship:
            hold = Hold(lot.ship).tons
            lot.is_overruled |= hold.not_overruled > hold.capacity
            lot.save()

    def log_fight(self, fight: Fight, state: State, by: Member) -> None:
        results = outcomes(state)
        for ship in by.campaign.ships.filter(pk__in=results):
            text = _account_of(fight, ship, results[ship.pk])
            record(ship, LogLine.Kind.FIGHT, text, by, fight=fight)

    def unlog_fight(self, fight: Fight) -> None:
        LogLine.objects.filter(kind=LogLine.Kind.FIGHT, fight=fight).delete()


def _emptied_copy(lot_id: int, kept: list[Json]) -> Cargo:
    """Return a deleted lot as a step kept it, with no weight, so that its spilt part can return.

    It goes without any ship, owner or destination that has been deleted too.
    """
    copies = (each.object for each in serializers.deserialize("python", kept))
    lot = next(each for each in copies if isinstance(each, Cargo) and each.pk == lot_id)
    lot.kilograms = 0
    for field in Cargo._meta.fields:
        if isinstance(field, ForeignKey):
            rows = field.related_model._default_manager
            setattr(lot, field.name, rows.filter(pk=field.value_from_object(lot)).first())
    return lot


def _account_of(fight: Fight, ship: Ship, outcome: Outcome) -> str:
    """Return where a ship fought and how it came out. No enemy is named: some may be secret."""
    world = world_of(ship)
    said = [f"Fought in “{fight}” at {world}." if world else f"Fought in “{fight}”."]
    hull = ship.hull
    if ship.item.wrecked:
        said.append("Destroyed.")
    else:
        ending = ENDINGS.get(outcome.fate, "Came through" if hull.current > 0 else "Left disabled")
        said.append(f"{ending} with {hull.current} of {hull.maximum} hit points.")
    if outcome.kilograms_spilt:
        said.append(f"Lost {in_tons(outcome.kilograms_spilt)} of cargo.")
    if (criticals := ship.sheet.criticals) and not ship.item.wrecked:
        said.append(f"Still to repair: {listed(each.name for each in criticals.values())}.")
    return " ".join(said)
