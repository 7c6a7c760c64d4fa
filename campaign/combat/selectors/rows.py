"""One combatant as one person may see it."""

from dataclasses import dataclass
from functools import cached_property

from campaign.combat import hooks
from campaign.combat.models import Fight
from campaign.combat.selectors.buttons import Button, buttons_for
from campaign.combat.selectors.faces import combatant_face
from campaign.core.paths import path_to
from campaign.pictures.faces import Face, Picture
from rules.fights import play
from rules.fights.life_and_conditions import Life
from rules.fights.names import is_renamed
from rules.fights.overrides import CHANGE_LIFE
from rules.fights.scene import Scene
from rules.fights.state import Combatant


@dataclass
class Row:
    """One combatant in the turn order. An enemy's numbers are kept from players."""

    fight: Fight
    scene: Scene
    who: Combatant
    """The whole of it, secrets included, so never for a template."""

    def __post_init__(self) -> None:
        scene = self.scene
        who = self.who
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
        return path_to("combatant", self.fight.campaign_id, self.fight.pk, self.id)

    @property
    def face(self) -> Face | Picture:
        known = hooks.known_faces(self.fight).get(self.id)
        if known and not is_renamed(self.who):
            return known
        return combatant_face(self.fight.campaign.game, self.scene, self.who)

    @property
    def initiative(self) -> str:
        return self.scene.initiative_of(self.who) if self.scene.state.started else ""

    @property
    def life(self) -> Life | None:
        """How hurt the combatant is, if the member may see its numbers."""
        return self.scene.life(self.who) if self.shows_numbers else None

    @property
    def health(self) -> str:
        """Its wounds in words, which is all that players know of an enemy's."""
        life = self.scene.life(self.who)
        if self.fate or not life or life.current == life.maximum:
            return ""
        return "Hurt" if 2 * life.current > life.maximum else "Badly hurt"

    @property
    def figures(self) -> list[str]:
        """Its statistics in short phrases, for a viewer who may know them."""
        return [*self.scene.figures(self.who)] if self.shows_numbers else []

    @property
    def reminders(self) -> list[str]:
        """What might matter on its turn, for whoever controls it."""
        return [*self.scene.reminders(self.who)] if self.is_mine else []

    @cached_property
    def moves(self) -> list[Button]:
        """What the viewer can do with it now."""
        return buttons_for(play.own_moves(self.scene, self.who), self.url)

    @property
    def overrides(self) -> list[Button]:
        """The GM's ways of setting it by hand. A player has none."""
        return buttons_for(play.overrides_of(self.scene, self.who), self.url)

    @property
    def life_url(self) -> str:
        """Where the GM posts damage or healing, or "" for a player or with no life to change."""
        can_change = self.scene.seat.is_gm and self.life and not self.scene.state.over
        return f"{self.url}moves/{CHANGE_LIFE}/" if can_change else ""
