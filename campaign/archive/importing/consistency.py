"""Checking that a campaign which has just been inserted holds together. If not, it is erased."""

from collections.abc import Iterator
from typing import Any

from campaign.archive.services.batches import in_batches
from campaign.core.export.error_locations import locating_faults
from campaign.core.export.sections import Section, all_sections
from campaign.crews.models import Campaign, Member


def check_whole_sections(campaign: Campaign) -> None:
    """Run each section's `after_import`, which raises at a fault."""
    for section in all_sections().values():
        if section.after_import:
            section.after_import(campaign)


def check_rows(gm: Member) -> Iterator[float]:
    """Run each section's row check, and raise at the first fault. Yield the share that is done."""
    sections = sorted(all_sections().values(), key=lambda section: not section.is_checked_first)
    for done, section in enumerate(sections, 1):
        if section.row_checker:
            check = section.row_checker(gm)
            for number, row in enumerate(_rows(section, gm.campaign), 1):
                with locating_faults(section.name, number):
                    check(row)
            yield done / len(sections)


def _rows(section: Section, campaign: Campaign) -> Iterator[Any]:
    """Yield a section's rows in this campaign, reading a batch at a time."""
    for batch in in_batches(section.rows_of(campaign)):
        yield from batch.prefetch_related(*section.prefetch)
