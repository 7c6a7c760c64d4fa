"""What a carousing result would cost a character."""

from campaign.games.machinations.models import CarousingResult
from campaign.market.models import Item


def stolen_item(result: CarousingResult) -> Item | None:
    """Return what a thief would take now: the dearest that fits, or the oldest keepsake."""
    items = [
        item
        for item in sorted(result.character.items.all(), key=lambda item: item.pk)
        if not (item.fitted or item.pawned_for or item.aboard_id or item.loan_id)
        and not (item.is_final or (item.quote and item.quote.on_credit))
    ]
    match result.outcome.loses:
        case "clothes":
            items = [item for item in items if item.listing == "gear/clothing"]
        case "weapon":
            items = [item for item in items if item.goods.get("kind", "").endswith("-weapon")]
        case "keepsake":
            items = items[:1]
    return max(items, key=lambda item: item.value, default=None)
