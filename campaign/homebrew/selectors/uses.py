"""Whether anything in a campaign refers to a homebrew entry."""

from django.db import models

from campaign.core.export.sections import all_sections
from campaign.homebrew.models import OwnEntry

HOLDS_TEXT = (models.CharField, models.JSONField)


def is_in_use(own: OwnEntry) -> bool:
    """Say whether any row names the entry: a sheet, an old revision, a fight, another entry.

    It looks through all that an export holds, so a new model is covered with no change here.
    """
    for section in all_sections().values():
        names = [each.name for each in section.fields.values() if isinstance(each, HOLDS_TEXT)]
        if not names:
            continue
        naming_it = models.Q()
        for name in names:
            naming_it |= models.Q(**{f"{name}__icontains": own.key})
        rows = section.rows_of(own.campaign).filter(naming_it)
        if section.model is OwnEntry:
            rows = rows.exclude(pk=own.pk)
        if rows.exists():
            return True
    return False
