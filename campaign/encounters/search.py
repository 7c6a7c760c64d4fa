"""Searching animal tables and the encounter rules. Only a GM finds any."""

from collections.abc import Iterator

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.crews.models import Member
from campaign.crews.search import RULES, rule_entries
from rules.encounters.reference import CATALOGUES


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(Group(60, "animals", "Animal tables"), _animals)
    add_source(RULES, _rules)


def _animals(me: Member) -> Iterator[Findable]:
    """Yield each row of each animal table, for a GM alone."""
    if me.is_gm:
        for table in me.campaign.animal_tables.select_related("world"):
            for row in table.rows.values():
                yield Findable(searchable(row.name, row.text), table.place, table.get_absolute_url)


def _rules(me: Member) -> Iterator[Findable]:
    """Yield the encounter rules, for a GM alone."""
    if me.is_gm:
        yield from rule_entries(me, "encounter-reference", CATALOGUES)
