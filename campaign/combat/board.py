"""A fight as one person may see it. The pages and the API show nothing that is not in here."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from campaign.combat.models import Fight
from rules.fights import play
from rules.fights.moves import Move
from rules.fights.scene import Life, Scene
from rules.fights.state import Combatant


@dataclass
class Button:
    move: Move
    url: str

    @property
    def is_direct(self) -> bool:
        """There is nothing to ask and nothing to show first."""
        return not (self.move.asks or self.move.outlook)


def buttons(moves: Iterable[Move], url: str) -> list[Button]:
    return [Button(move, f"{url}moves/{move.key}/") for move in moves]


@dataclass
class Row:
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
        self.is_up = who.id in scene.state.turn
        self.is_mine = scene.runs(who)
        self.is_open = self.is_mine or not who.hostile
        self.actions = who.actions if self.is_open else None

    @property
    def url(self) -> str:
        return reverse("combatant", args=[self.fight.campaign_id, self.fight.pk, self.id])

    @property
    def initiative(self) -> str:
        return self.scene.initiative_of(self._who) if self.scene.state.started else ""

    @property
    def life(self) -> Life | None:
        return self.scene.life(self._who) if self.is_open else None

    @property
    def health(self) -> str:
        """All that players know of an enemy's wounds."""
        life = self.scene.life(self._who)
        if self.fate or not life or life.current == life.maximum:
            return ""
        return "Hurt" if 2 * life.current > life.maximum else "Badly hurt"

    @property
    def figures(self) -> list[str]:
        return [*self.scene.figures(self._who)] if self.is_open else []

    @property
    def reminders(self) -> list[str]:
        return [*self.scene.reminders(self._who)] if self.is_mine else []

    @property
    def mates(self) -> list[Combatant]:
        return [each for each in self.scene.acting if each.group == self._who.group]

    @cached_property
    def moves(self) -> list[Button]:
        return buttons(play.own_moves(self.scene, self._who), self.url)

    @property
    def overrides(self) -> list[Button]:
        return buttons(play.overrides_of(self.scene, self._who), self.url)


@dataclass
class Board:
    fight: Fight
    scene: Scene

    @cached_property
    def rows(self) -> list[Row]:
        return [Row(self.fight, self.scene, each) for each in self.scene.order]

    @property
    def round(self) -> int:
        return self.scene.state.round

    @cached_property
    def up(self) -> list[Row]:
        return [row for row in self.rows if row.is_up]

    @property
    def fallen(self) -> list[Row]:
        """Characters whose death has yet to be recorded."""
        active = self.fight.campaign.characters.active().values_list("pk", flat=True)
        return [r for r in self.rows if r.fate == self.scene.OUTS[0] and r.character in active]

    @cached_property
    def panels(self) -> list[Row]:
        """Whom to offer moves for. A group has one panel, and a crewed craft has its crew's."""
        scene = self.scene
        is_gm = self.scene.seat.is_gm
        crewed = {row.aboard for row in self.up}
        firsts = {row._who.group: row for row in reversed(self.up) if row.id not in crewed}
        held = [r for r in self.rows if not r.is_up and (scene.is_up(r._who) or not is_gm)]
        return [row for row in (*reversed(firsts.values()), *held) if row.is_mine and row.moves]

    @cached_property
    def moves(self) -> list[Button]:
        return buttons(play.moves(self.scene, None), self.fight.get_absolute_url())

    @property
    def urgent(self) -> list[Button]:
        return [each for each in self.moves if each.move.urgent]

    @property
    def tools(self) -> list[Button]:
        return [each for each in self.moves if not each.move.urgent]
