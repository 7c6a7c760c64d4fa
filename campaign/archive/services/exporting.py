"""A campaign as one JSON document."""

from base64 import b64encode
from collections import defaultdict
from datetime import datetime
from decimal import Decimal
from typing import Any

from campaign.core.export.ids import GONE
from campaign.core.export.sections import FORMAT, Section, all_sections
from campaign.crews.lock import snapshot
from campaign.crews.models import Campaign, Member
from rules.parsing import Json


def export_campaign(*, by: Member) -> Json:
    """Return the whole campaign as JSON, with each section numbered from 1 whatever its site."""
    by.require_gm()
    with snapshot(by.campaign) as campaign:
        rows = {name: _rows(section, campaign) for name, section in all_sections().items()}
    numbers = {
        name: {row["id"]: at for at, row in enumerate(each, 1) if "id" in row}
        for name, each in rows.items()
    }

    def new(section: str, pk: int) -> int:
        """Return a row's number. One that shares its id with another section's shares that."""
        found = all_sections()[section]
        if found.key in found.targets:
            return new(found.targets[found.key], pk)
        known = numbers[section]
        return known.setdefault(pk, GONE + 1 + len(known) - len(rows[section]))

    def written(section: Section, field: str, value: Any) -> Any:
        if field == "id":
            return new(section.name, value)
        return as_json_value(section.renumber(field, value, new))

    document: Json = {
        name: [
            {field: written(all_sections()[name], field, row[field]) for field in row}
            for row in each
        ]
        for name, each in rows.items()
    }
    return {"format": FORMAT, **document, "campaign": document["campaign"][0]}


def as_json_value(value: Any) -> Any:
    """Return a column's value as JSON holds it: bytes in Base64, and a time in ISO 8601."""
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime) else value


def _rows(section: Section, campaign: Campaign) -> list[Json]:
    """Return the section's rows in this campaign, by their fields' names in the file."""
    ours = section.rows_of(campaign)
    lists = {name: field.name for name, field in section.fields.items() if field.many_to_many}
    columns = {name: field.name for name, field in section.fields.items() if name not in lists}
    rows = [dict(zip(columns, row, strict=True)) for row in ours.values_list(*columns.values())]
    for name, relation in lists.items():
        related: dict[int, list[int]] = defaultdict(list)
        for pk, other in ours.values_list("pk", relation):
            if other:
                related[pk].append(other)
        for row in rows:
            row[name] = sorted(related[row["id"]])
    return rows
