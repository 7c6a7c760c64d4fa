"""The map in the API's answer about a fight."""

from campaign.combat import hooks
from campaign.maps.serializers import map_as_json


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    hooks.map_as_json = map_as_json
