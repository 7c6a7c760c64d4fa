"""What the market plugs into characters."""

from campaign.characters import hooks as character_hooks
from campaign.market.serializers import ItemSerializer


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    character_hooks.API_FIELDS["inventory"] = ItemSerializer(source="items", many=True)
