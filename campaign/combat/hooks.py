"""What a game plugs into its fights."""

from collections.abc import Callable, Mapping
from typing import Any

from campaign.crews.models import Campaign
from campaign.pictures.faces import Face
from rules.fights.scene import Scene
from rules.fights.state import Combatant

LIBRARIES: dict[str, Callable[[Campaign], Mapping[str, Any]]] = {}
"""By game, the function that reads what a campaign has stored for fights, such as its enemies."""

FACES: dict[str, Callable[[Scene, Combatant], tuple[Face | None, str]]] = {}
"""By game, what gives a combatant's face and, if it is from a bestiary, its name there.

With no face, the combatant looks like its character or its master.
"""


def library_of(campaign: Campaign) -> Mapping[str, Any]:
    """Return what the campaign has stored for fights. Most games store nothing."""
    read = LIBRARIES.get(campaign.game)
    return read(campaign) if read else {}
