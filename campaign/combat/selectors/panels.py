"""The panel from which one combatant takes its turn: its targets, its weapons and its moves."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.http import urlencode

from campaign.combat.selectors.buttons import Button
from campaign.combat.selectors.rows import Row
from rules.fights import aiming, quick_attacks
from rules.fights.moves import Move
from rules.fights.quick_attacks import QuickAttack

MOST_MOVES_SHOWN = 3
MOST_ATTACKS_SHOWN = 2
MOST_SHOWN_FOR_ITSELF = 6
"""Weapons, and likewise powers, on another and on itself. The rest are in a menu."""
ENDINGS = ("end-turn", "end-turns")


class AttackButton(NamedTuple):
    attack: QuickAttack
    url: str
    """Posted to, it makes the attack. Opened, it shows the whole form with the same answers."""


@dataclass
class Panel:
    row: Row
    rows: dict[int, Row]
    """Everyone whom the viewer can see, by id."""
    group: list[Row]
    """All who share its panel because they joined together and are up, itself included."""
    aimed_at: str = ""
    """The id of the target that was tapped, if any."""

    @property
    def has_map(self) -> bool:
        """Whether targets can be tapped on a map, so that the weapons come straight after it."""
        return bool(self.row.scene.state.map)

    @cached_property
    def _aimed_moves(self) -> list[Move]:
        return [each.move for each in self.row.moves if aiming.target_ask(each.move)]

    @cached_property
    def targets(self) -> list[Row]:
        found = quick_attacks.targets(self.row.scene, self.row.who, self._aimed_moves)
        return [self.rows[each.id] for each in found if each.id in self.rows]

    @property
    def has_others_to_aim_at(self) -> bool:
        return any(each is not self.row for each in self.targets)

    @cached_property
    def target(self) -> Row:
        """The target that was tapped if it still is one, or else the usual one."""
        for each in self.targets:
            if str(each.id) == self.aimed_at:
                return each
        among = [each.who for each in self.targets]
        return self.rows[quick_attacks.usual_target(self.row.scene, self.row.who, among).id]

    @cached_property
    def _attacks_by_move(self) -> list[list[AttackButton]]:
        found = []
        for move in self._aimed_moves:
            url = f"{self.row.url}moves/{move.key}/"
            attacks = quick_attacks.attacks_on(self.row.who, move, self.target.who)
            found.append(
                [AttackButton(a, f"{url}?{urlencode(a.answers, doseq=True)}") for a in attacks]
            )
        return found

    @cached_property
    def attacks(self) -> list[AttackButton]:
        """The first few that suit the target or, with none, the nearest thing."""
        most = MOST_SHOWN_FOR_ITSELF if self.target is self.row else MOST_ATTACKS_SHOWN
        firsts = [each for alike in self._attacks_by_move for each in alike[:most]]
        return [each for each in firsts if each.attack.is_apt] or firsts[:1]

    @property
    def more_attacks(self) -> list[AttackButton]:
        shown = [each.url for each in self.attacks]
        return [each for alike in self._attacks_by_move for each in alike if each.url not in shown]

    @property
    def can_attack_together(self) -> bool:
        return any(ask.name == aiming.TOGETHER for move in self._aimed_moves for ask in move.asks)

    @cached_property
    def moves(self) -> list[Button]:
        """The moves that are always in view: the first few, and those that end the turn."""
        others = [
            each for each in self.row.moves if each.move.key not in (*ENDINGS, *aiming.AIMED_MOVES)
        ]
        others.sort(key=lambda each: not each.move.urgent)
        endings = [each for each in self.row.moves if each.move.key in ENDINGS]
        return [*others[:MOST_MOVES_SHOWN], *endings]

    @property
    def more_moves(self) -> list[Button]:
        shown = [each.url for each in self.moves]
        return [each for each in self.row.moves if each.url not in shown]
