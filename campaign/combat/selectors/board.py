"""A fight as one person may see it. The pages and the API show nothing that is not in here."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from campaign.combat import hooks
from campaign.combat.models import Fight
from campaign.combat.selectors.buttons import Button, GmButtons, buttons_for
from campaign.combat.selectors.faces import combatant_face
from campaign.pictures.faces import Face, Picture
from rules.fights import play
from rules.fights.life_and_conditions import Life
from rules.fights.names import is_renamed
from rules.fights.scene import Scene
from rules.fights.state import Combatant


@dataclass
class Row:
    """One combatant in the turn order. An enemy's numbers are kept from players."""

    fight: Fight
    scene: Scene
    _who: Combatant

    def __post_init__(self) -> None:
        scene = self.scene
        who = self._who
        self.id = who.id
        self.name = who.name
        self.hostile = who.hostile
        self.character = who.character
        self.aboard = who.aboard
        self.hidden = scene.is_hidden(who)
        self.fate = scene.fate(who)
        self.labels = scene.labels(who)
        self.condition_keys = list(who.conditions)
        self.is_up = who.id in scene.state.turn
        self.is_mine = scene.controls(who)
        self.shows_numbers = self.is_mine or not who.hostile
        self.actions = who.actions if self.shows_numbers else None

    @property
    def url(self) -> str:
        return reverse("combatant", args=[self.fight.campaign_id, self.fight.pk, self.id])

    @property
    def face(self) -> Face | Picture:
        known = hooks.known_faces(self.fight).get(self.id)
        if known and not is_renamed(self._who):
            return known
        return combatant_face(self.fight.campaign.game, self.scene, self._who)

    @property
    def initiative(self) -> str:
        return self.scene.initiative_of(self._who) if self.scene.state.started else ""

    @property
    def life(self) -> Life | None:
        """How hurt the combatant is, if the member may see its numbers."""
        return self.scene.life(self._who) if self.shows_numbers else None

    @property
    def health(self) -> str:
        """Its wounds in words, which is all that players know of an enemy's."""
        life = self.scene.life(self._who)
        if self.fate or not life or life.current == life.maximum:
            return ""
        return "Hurt" if 2 * life.current > life.maximum else "Badly hurt"

    @property
    def figures(self) -> list[str]:
        """Its statistics in short phrases, for a viewer who may know them."""
        return [*self.scene.figures(self._who)] if self.shows_numbers else []

    @property
    def reminders(self) -> list[str]:
        """What might matter on its turn, for whoever controls it."""
        return [*self.scene.reminders(self._who)] if self.is_mine else []

    @cached_property
    def moves(self) -> list[Button]:
        """What the viewer can do with it now."""
        return buttons_for(play.own_moves(self.scene, self._who), self.url)

    @property
    def overrides(self) -> list[Button]:
        """The GM's ways of setting it by hand. A player has none."""
        return buttons_for(play.overrides_of(self.scene, self._who), self.url)


@dataclass
class FightBoard(GmButtons):
    """The whole tracker: the turn order, the panels of moves, and the GM's buttons."""

    fight: Fight
    scene: Scene

    def __post_init__(self) -> None:
        self.moves = buttons_for(play.moves(self.scene, None), self.fight.get_absolute_url())

    @cached_property
    def rows(self) -> list[Row]:
        """A row for each combatant that the member may see, in the order of turns."""
        return [Row(self.fight, self.scene, each) for each in self.scene.order]

    @property
    def round(self) -> int:
        return self.scene.state.round

    @cached_property
    def up(self) -> list[Row]:
        """Those whose turn it is."""
        return [row for row in self.rows if row.is_up]

    @property
    def fallen(self) -> list[Row]:
        """The characters who died in it, and whose death has yet to be recorded."""
        active = self.fight.campaign.characters.active().values_list("pk", flat=True)
        return [r for r in self.rows if r.fate == self.scene.WAYS_OUT[0] and r.character in active]

    @cached_property
    def panels(self) -> list[Row]:
        """Those to offer moves for. A group has one panel, and a crewed craft has its crew's.

        After those who are up come any who are waiting and, for a player, their own characters.
        """
        scene = self.scene
        crewed = {row.aboard for row in self.up}
        first_of_group = {r._who.group: r for r in reversed(self.up) if r.id not in crewed}
        out_of_turn = [
            row
            for row in self.rows
            if not row.is_up and (scene.is_up(row._who) or not scene.seat.is_gm)
        ]
        candidates = [*reversed(first_of_group.values()), *out_of_turn]
        return [row for row in candidates if row.is_mine and row.moves]
