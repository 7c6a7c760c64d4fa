"""Taking a campaign's rows out of the database for good."""

from django.db.models.functions import Now

from campaign.archive.sections import SECTIONS
from campaign.archive.services.batches import in_batches, one_batch
from campaign.crews.models import Campaign


def erase(campaign: Campaign) -> None:
    """Undo an import's steps in reverse. If this is cut short, it can be run again."""
    itself = Campaign.including_partial.filter(pk=campaign.pk)
    itself.update(is_partial=True, deleted_at=Now())
    for section in SECTIONS.values():
        for name in section.connected_later:
            if not section.fields[name].many_to_many:
                for batch in in_batches(section.rows_of(campaign).exclude(**{name: None})):
                    with one_batch():
                        batch.update(**{name: None})
    for section in reversed(SECTIONS.values()):
        for batch in in_batches(section.rows_of(campaign)):
            with one_batch():
                batch.delete()
