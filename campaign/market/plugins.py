"""What the market plugs into characters, and into the deleting of a chip-in."""

from django.db.models.signals import post_delete

from campaign.characters import hooks as character_hooks
from campaign.market.models import Fund
from campaign.market.serializers import ItemSerializer
from campaign.market.services import funds


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    character_hooks.API_FIELDS["inventory"] = ItemSerializer(source="items", many=True)
    post_delete.connect(funds.withdraw_notices, Fund)
