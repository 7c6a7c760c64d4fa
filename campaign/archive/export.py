"""An import's own record belongs to the site, and is in no export."""

from campaign.archive.models import Import
from campaign.core.export.sections import leave_out


def register() -> None:
    leave_out(Import)
