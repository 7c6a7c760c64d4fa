"""What the ships plug into the galaxy. They are in an app above it."""

from abc import ABC, abstractmethod

from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import Leg, World, WorldQuerySet


class Traffic(ABC):
    """Knows where the crew's ships are. A method that writes is called inside locked()."""

    @abstractmethod
    def names_by_world(self, campaign: Campaign) -> dict[int, list[str]]:
        """Return the names of the craft at each world, by its id. Stowed ones are left out."""

    @abstractmethod
    def follow_crew(self, leg: Leg, origin: World | None, by: Member) -> None:
        """Bring along every craft that was with the crew, after a GM has moved it for free."""

    @abstractmethod
    def before_undoing(self, leg: Leg, by: Member) -> list[str]:
        """Put back the craft and the money of a journey, and return sentences on the money."""

    @abstractmethod
    def before_hiding(self, world: World, by: Member) -> None:
        """Refuse if a craft is at the world, and otherwise decline any proposal to go there."""

    @abstractmethod
    def deletion_warnings(self, campaign: Campaign, worlds: WorldQuerySet) -> list[str]:
        """Return sentences on what deleting these worlds would do to craft and voyages."""


traffic: Traffic
"""Set by `starships`."""
