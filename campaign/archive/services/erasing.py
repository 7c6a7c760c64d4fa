"""Taking a campaign's rows out of the database for good."""

from django.db.models.functions import Now

from campaign.archive.services.batches import in_batches, one_batch
from campaign.core.export.sections import all_sections
from campaign.crews.models import Campaign


def erase(campaign: Campaign) -> None:
    """Delete all of a campaign's rows, in batches. If this is cut short, it can be run again."""
    itself = Campaign.including_partial.filter(pk=campaign.pk)
    itself.update(is_partial=True, deleted_at=Now())
    for section in all_sections().values():
        for name in section.connected_later:
            field = section.fields[name]
            if not field.many_to_many:
                for batch in in_batches(section.rows_of(campaign).exclude(**{field.name: None})):
                    with one_batch():
                        batch.update(**{field.name: None})
    for section in reversed(all_sections().values()):
        for batch in in_batches(section.rows_of(campaign)):
            with one_batch():
                batch.delete()
