"""Where fights and fleet battles differ. The tracker's services and views do all the rest."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied

from campaign.combat.models import Combat, RulesState, Step
from campaign.crews.models import Campaign, Member
from rules.fights.moves import Move
from rules.parsing import Json

C = TypeVar("C", bound=Combat)


class NoSuchActor(ObjectDoesNotExist):
    """The combatant or ship is not there, or is hidden from whoever asked for it."""


class Variant(ABC, Generic[C]):
    """Joins one kind of `Combat` to its rules engine.

    An actor is a combatant or a ship. A move with no actor is one of the GM's.
    """

    CONTROLLER: str
    """Who, besides the GM, can act for an actor."""

    @abstractmethod
    def scene_of(self, combat: C, member: Member, /) -> Any:
        """Return the engine's scene, with this member's dice and rights."""

    @abstractmethod
    def find_actor(self, scene: Any, pk: int) -> Any | None:
        """Return the actor with this id, if the scene's member may see it."""

    @abstractmethod
    def find_move(self, scene: Any, actor: Any, key: str, /) -> Move:
        """Return a move that is on offer, or raise `Conflict` to say why it is not."""

    @abstractmethod
    def make_move(self, scene: Any, actor: Any, key: str, answers: Json, /) -> str:
        """Make a move in the scene, saving nothing, and return the label for its step."""

    @abstractmethod
    def take_back(self, combat: C, step: Step, by: Member) -> RulesState:
        """Reverse what `apply_changes` did for a step, and return the state to go back to."""

    @abstractmethod
    def before_saving(self, combat: C, state: Any, by: Member) -> None:
        """Refuse a new state, or bring other rows into line with it. `combat` has the old one."""

    def is_enabled(self, campaign: Campaign) -> bool:
        """Say whether the campaign has this kind of combat switched on."""
        return True

    def opening_state(self, combat: C, by: Member) -> RulesState | None:
        """Return the state for one that was just prepared, unless it starts empty."""
        return None

    def apply_changes(self, combat: C, scene: Any, by: Member) -> Json:
        """Save what a move did outside the state, and return the `Step` fields that undo it."""
        return {}

    def before_deleting(self, combat: C) -> None:
        """Refuse a deletion, or delete the rows that would not go with it."""
        return

    def move_count(self, scene: Any) -> int | None:
        """Return how many moves have been made, if a move from a stale page is to be refused."""
        return None

    def move_count_for(self, scene: Any, actor: Any, key: str) -> int | None:
        """Return the `move_count` that a move's own page sends back, if it can go stale."""
        return None

    def visible_actor(self, scene: Any, pk: int) -> Any:
        """Return the actor with this id, or raise `NoSuchActor`."""
        if actor := self.find_actor(scene, pk):
            return actor
        raise NoSuchActor

    def controlled_actor(self, scene: Any, pk: int | None, by: Member) -> Any:
        """Return the actor, or None for the GM's own move. Refuse whoever may not make it."""
        if pk is None:
            by.require_gm()
            return None
        actor = self.visible_actor(scene, pk)
        if not scene.controls(actor):
            gm = by.campaign.rules.gm
            raise PermissionDenied(f"Only {gm}, or {self.CONTROLLER}, can act for {actor}.")
        return actor


VARIANTS: dict[type[Combat], Variant[Any]] = {}
"""By model. Each app adds its own in `AppConfig.ready()`."""
