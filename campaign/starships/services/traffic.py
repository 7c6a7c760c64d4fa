"""Keeping ships and voyages in step with what a GM does on the star map."""

from campaign.crews.models import Campaign, Member
from campaign.galaxy.hooks import Traffic
from campaign.galaxy.models import Leg, World, WorldQuerySet
from campaign.starships.models import Charge, Voyage
from campaign.starships.selectors.places import last_move, last_voyage, places_of_ships, ships_at
from campaign.starships.services import moving, voyages
from rules.errors import Conflict


class ShipTraffic(Traffic):
    def names_by_world(self, campaign: Campaign) -> dict[int, list[str]]:
        names: dict[int, list[str]] = {}
        for ship, world in places_of_ships(campaign).items():
            if world:
                names.setdefault(world.pk, []).append(str(ship))
        return names

    def follow_crew(self, leg: Leg, origin: World | None, by: Member) -> None:
        voyage = by.campaign.voyages.create(
            way=Voyage.Way.FREE,
            state=Voyage.State.MADE,
            origin=origin,
            to=leg.world,
            light_years=origin.light_years_to(leg.world) if origin else None,
            by=by,
            leg=leg,
        )
        for ship in places_of_ships(by.campaign):
            if ship.world in (None, origin):
                text = f"Arrived at {leg.world} with the crew."
                voyage.lines.add(*moving.move(ship, leg.world, text, by))

    def before_undoing(self, leg: Leg, by: Member) -> list[str]:
        """Send back the craft that came on this journey or are new since. Others wait on there."""
        voyage = by.campaign.voyages.filter(leg=leg).first()
        if voyage and voyage.ship and last_voyage(voyage.ship) not in (None, voyage):
            raise Conflict(f"{voyage.ship} has flown on alone since. Undo that voyage first.")
        for ship in ships_at(by.campaign, leg.world):
            came_along = voyage is not None and last_voyage(ship) == voyage
            if came_along or (ship.world and not last_move(ship)):
                moving.put(ship, voyage.origin if voyage else None, by)
        return voyages.erase(voyage, by) if voyage else []

    def before_hiding(self, world: World, by: Member) -> None:
        if ships := ships_at(by.campaign, world):
            raise Conflict(f"{ships[0]} is at {world}. Move it first.")
        # A stowed craft is where its carrier is, whatever world it was last at by itself.
        world.ships.update(world=None)
        for voyage in by.campaign.voyages.proposed().filter(to=world):
            voyages.decline(voyage=voyage, by=by)

    def deletion_warnings(self, campaign: Campaign, worlds: WorldQuerySet) -> list[str]:
        warnings = []
        if ships := campaign.ships.filter(world__in=worlds, item__aboard=None):
            names = ", ".join(ships.values_list("item__name", flat=True))
            warnings.append(f"These craft will be wherever the crew is: {names}.")
        bound_there = campaign.voyages.filter(to__in=worlds)
        if bound_there.proposed().exists():
            warnings.append("The proposal to go there is dropped.")
        made = bound_there.filter(state=Voyage.State.MADE)
        if Charge.objects.filter(voyage__in=made, amount__gt=0).exists():
            warnings.append("What was paid to go there is not returned. Undo a voyage for that.")
        return warnings
