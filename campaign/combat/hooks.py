"""What a game plugs into its fights."""

from collections.abc import Callable, Mapping
from typing import Any

from campaign.crews.models import Campaign

LIBRARIES: dict[str, Callable[[Campaign], Mapping[str, Any]]] = {}
"""By game, the function that reads what a campaign has stored for fights, such as its enemies."""


def library_of(campaign: Campaign) -> Mapping[str, Any]:
    """Return what the campaign has stored for fights. Most games store nothing."""
    read = LIBRARIES.get(campaign.game)
    return read(campaign) if read else {}
