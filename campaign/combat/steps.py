"""The steps that a fight or a fleet battle keeps for undoing, newest first."""

from typing import Any

from django.db.models import QuerySet

from campaign.combat.models import Line, M, Phase
from campaign.crews.models import Member
from rules.errors import Conflict

MOST_STEPS = 30


def trim(steps: QuerySet[Any]) -> None:
    steps.filter(pk__in=[*steps.values_list("pk", flat=True)[MOST_STEPS:]]).delete()


def to_undo(steps: QuerySet[M], seen: int | None) -> M:
    """`seen` is the one that the GM was looking at, which must still be the last."""
    if not (last := steps.first()):
        raise Conflict("There is nothing to undo.")
    if seen not in (None, last.pk):
        raise Conflict(f"Nothing was undone, because the last step is now “{last}”.")
    return last


def strike(step: Any, phase: str, by: Member, **links: object) -> Line:
    """Delete an undone step and its lines. Players are told only if they had read of it."""
    was_told = phase != Phase.PREPARED and step.lines.exclude(told="").exists()
    step.lines.all().delete()
    step.delete()
    told = "The last step was taken back." if was_told else ""
    return by.campaign.lines.create(by=by, text=f"Undone: {step}.", told=told, **links)
