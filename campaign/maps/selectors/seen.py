"""A fight's map as one viewer may see it. Pages and the API show nothing that is not in here."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from django.urls import reverse
from django.utils.crypto import salted_hmac

from campaign.combat.models import Fight
from campaign.combat.selectors.board import FightBoard
from campaign.combat.selectors.scenes import scene_of
from campaign.crews.models import Member
from campaign.maps.masking import masked
from campaign.maps.selectors.tokens import Token
from rules.maps.battle_map import BattleMap
from rules.maps.clipping import outside_fog

GRID_STEPS = ((80, 1), (250, 5), (500, 10))
"""The metres between the grid's lines, on a map whose longer side is at most so many."""


@dataclass
class SeenMap:
    """The map of a board, for the seat that the board is drawn for."""

    board: FightBoard
    _whole: BattleMap

    @property
    def is_for_gm(self) -> bool:
        return self.board.scene.seat.is_gm

    @cached_property
    def shapes(self) -> BattleMap:
        """What is drawn. For a player, that stops at the fog."""
        return self._whole if self.is_for_gm else outside_fog(self._whole)

    @property
    def grid_step(self) -> int:
        """The metres between grid lines, which is more on a larger map."""
        longer = max(self._whole.width, self._whole.height)
        return next(step for most, step in GRID_STEPS if longer <= most)

    @property
    def columns(self) -> range:
        return range(0, ceil(self._whole.width), self.grid_step)

    @property
    def rows(self) -> range:
        return range(0, ceil(self._whole.height), self.grid_step)

    @property
    def snap(self) -> float:
        """The side of the squares that tokens and sketches keep to. A picture has its own grid."""
        return 0.5 if self._whole.picture else 1

    @property
    def is_in_feet(self) -> bool:
        return self.board.scene.USES_FEET

    @property
    def grid_step_text(self) -> str:
        return self.board.scene.distance_text(self.grid_step)

    @cached_property
    def tokens(self) -> list[Token]:
        """A token for each who is on foot and in sight, with the fallen underneath."""
        rows = sorted(self.board.rows, key=lambda row: not row.fate)
        return [
            Token(row, [each for each in rows if each.aboard == row.id], row.who.position)
            for row in rows
            if row.who.position and not row.aboard
        ]

    @property
    def picture_version(self) -> str:
        """Names the picture as this viewer sees it. No other picture, or fog, has the same name."""
        whole = self._whole
        fog = "all of it" if self.is_for_gm else whole.fog
        return salted_hmac("maps", f"{whole.picture} {fog}").hexdigest() if whole.picture else ""

    @property
    def picture_url(self) -> str:
        fight = self.board.fight
        version = self.picture_version
        return version and reverse("map-picture", args=[fight.campaign_id, fight.pk, version])

    def picture(self) -> bytes | None:
        """Return the uploaded picture as a WebP. For a player, the fog is painted over it."""
        whole = self._whole
        if not (stored := self.board.fight.map_pictures.filter(name=whole.picture).first()):
            return None
        if self.is_for_gm or not whole.fog:
            return bytes(stored.webp)
        return masked(bytes(stored.webp), whole.bounds, tuple(whole.fog))


def map_on(board: FightBoard) -> SeenMap | None:
    """Return a board's map, if its fight has one."""
    whole = board.scene.state.map
    return SeenMap(board, whole) if whole else None


def board_for(fight: Fight, me: Member) -> FightBoard:
    return FightBoard(fight, scene_of(fight, me))


def public_board(fight: Fight, me: Member) -> FightBoard:
    """Return the fight as a player with no character sees it, whoever is asking."""
    scene = scene_of(fight, me)
    scene.seat = replace(scene.seat, is_gm=False, own=())
    return FightBoard(fight, scene)
