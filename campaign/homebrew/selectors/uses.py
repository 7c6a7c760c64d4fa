"""Whether anything in a campaign refers to a homebrew entry."""

from django.db import models

from campaign.core.export.sections import all_sections
from campaign.homebrew.models import OwnEntry, Pack
from rules.errors import Fault, refuse
from rules.parsing import Json

HOLDS_TEXT = (models.CharField, models.JSONField)


def is_in_use(own: OwnEntry) -> bool:
    """Say whether any row names the entry: a sheet, an old revision, a fight, another entry.

    It looks through all that an export holds, so a new model is covered with no change here.
    """
    for section in all_sections().values():
        names = [each.name for each in section.fields.values() if isinstance(each, HOLDS_TEXT)]
        if not names or section.model is Pack:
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


def require_free_to_change(own: OwnEntry, details: Json) -> None:
    """Refuse new details that differ in a field which is fixed, if the entry is in use."""
    before = own.definition.as_json()
    fixed = [name for name in own.shape.fixed if before[name] != details[name]]
    if fixed and is_in_use(own):
        said = f"{own} is in use, so this cannot change. Make a copy of it instead."
        refuse(Fault(name, said) for name in fixed)
