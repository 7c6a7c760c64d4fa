from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Model

from campaign.crews.models import Campaign
from campaign.errors import Conflict


@contextmanager
def locked(campaign: Campaign, *rows: Model | None) -> Iterator[Campaign]:
    """Every write to a campaign happens in here: lock first, check second.

    The campaign and the given rows were read before the lock, so they are read again.
    """
    with transaction.atomic():
        try:
            campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
            for row in filter(None, rows):
                row.refresh_from_db()
        except ObjectDoesNotExist:
            raise Conflict("That is gone: someone got there first.") from None
        yield campaign
