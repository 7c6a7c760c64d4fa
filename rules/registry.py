"""The games that a campaign can be played with."""

from collections.abc import Mapping

from rules.catalogue import Catalogue, Entry
from rules.encounters.reference import CATALOGUES as ENCOUNTERS
from rules.fights.scene import Scene
from rules.fleet.reference import CATALOGUES as FLEET
from rules.homebrew.games import ChangeableGame
from rules.machinations.combat.fight import MachinationsFight
from rules.machinations.game import Machinations
from rules.mother.combat.fight import MotherFight
from rules.mother.game import Mother
from rules.nameless.combat.fight import NamelessFight
from rules.nameless.game import Nameless

_ALL: list[ChangeableGame] = [Machinations(), Nameless(), Mother()]
GAMES: Mapping[str, ChangeableGame] = {game.key: game for game in _ALL}
SCENES: Mapping[str, type[Scene]] = {
    Machinations.key: MachinationsFight,
    Nameless.key: NamelessFight,
    Mother.key: MotherFight,
}
"""How each game fights."""
BOOKS: Mapping[str, Mapping[str, Catalogue[Entry]]] = {
    **{game.key: game.catalogues for game in _ALL},
    "encounters": ENCOUNTERS,
    "fleet": FLEET,
}
"""The catalogues of each game, and of the rules that serve them all."""
DEFAULT = Machinations.key
