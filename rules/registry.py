"""The games that a campaign can be played with."""

from collections.abc import Mapping

from rules.game import Game
from rules.machinations.game import Machinations

GAMES: Mapping[str, Game] = {game.key: game for game in [Machinations()]}
DEFAULT = Machinations.key
