"""Asking in one query which kinds of row a campaign has, to spare a larger query for each."""

from typing import Any

from django.db.models import Exists, Model, OuterRef, QuerySet

from campaign.core.prepared import prepared


def has_any(campaign: Model, *kinds: QuerySet[Any]) -> tuple[bool, ...]:
    """Say, for each of these querysets, whether any of its rows has this `campaign`.

    Give querysets that were made once, at start-up: the query that joins them is kept for good.
    """
    return _answers(campaign, kinds)[0]


@prepared
def _answers(campaign: Model, kinds: tuple[QuerySet[Any], ...]) -> QuerySet[Any, tuple[bool, ...]]:
    tests = (Exists(rows.filter(campaign=OuterRef("pk"))) for rows in kinds)
    return type(campaign)._base_manager.filter(pk=campaign.pk).order_by().values_list(*tests)
