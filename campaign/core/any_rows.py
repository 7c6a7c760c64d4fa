"""Asking in one query which kinds of row a campaign has, to spare a larger query for each."""

from functools import cache
from typing import Any

from django.db.models import Exists, Model, OuterRef, QuerySet


def has_any(campaign: Model, *kinds: QuerySet[Any]) -> tuple[bool, ...]:
    """Say, for each of these querysets, whether any of its rows has this `campaign`.

    Give querysets that were made once, at start-up: the query that joins them is kept for good.
    """
    answers: tuple[bool, ...] = _question(type(campaign), kinds).filter(pk=campaign.pk)[0]
    return answers


@cache
def _question(campaigns: type[Model], kinds: tuple[QuerySet[Any], ...]) -> QuerySet[Any, Any]:
    """Return the query that asks whether a campaign has rows of each kind."""
    tests = (Exists(rows.filter(campaign=OuterRef("pk"))) for rows in kinds)
    return campaigns._base_manager.order_by().values_list(*tests)
