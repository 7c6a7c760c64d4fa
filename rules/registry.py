"""The games that a campaign can be played with."""

from collections.abc import Mapping

from rules.game import Game
from rules.machinations.game import Machinations
from rules.mother.game import Mother
from rules.nameless.game import Nameless

_ALL: list[Game] = [Machinations(), Nameless(), Mother()]
GAMES: Mapping[str, Game] = {game.key: game for game in _ALL}
DEFAULT = Machinations.key
