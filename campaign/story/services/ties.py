"""Tying two things together, and cutting a tie."""

from typing import Any

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.story.models import Pin, Tie
from campaign.story.models.ties import Tieable
from rules.errors import Conflict, Fault, Invalid
from rules.parsing import folded

MOST_TIES = 1_000


def add(
    *, source: Tieable, target: Tieable, label: str, is_secret: bool = False, by: Member
) -> Tie:
    """Tie the source to the target. The label goes between their names, as in "owes money to"."""
    by.require_gm()
    with locked(by.campaign, source, target) as campaign:
        if campaign.ties.count() >= MOST_TIES:
            raise Conflict(f"A campaign has at most {MOST_TIES:,} ties. Cut one first.")
        ends = {"source": pin_of(source), "target": pin_of(target)}
        return _save(Tie(campaign=campaign, label=label, is_secret=is_secret, **ends))


def edit(*, tie: Tie, by: Member, **changes: Any) -> Tie:
    """Change any of the fields that `add` takes."""
    by.require_gm()
    with locked(by.campaign, tie, changes.get("source"), changes.get("target")):
        for name, value in changes.items():
            setattr(tie, name, pin_of(value) if name in ("source", "target") else value)
        return _save(tie)


def cut(*, tie: Tie, by: Member) -> None:
    by.require_gm()
    with locked(by.campaign, tie):
        tie.delete()


def pin_of(thing: Tieable) -> Pin:
    """Return the pin that stands for a thing, making it if need be. Call inside locked()."""
    which: dict[str, Any] = {str(thing._meta.model_name): thing}
    return Pin.objects.get_or_create(campaign_id=thing.campaign_id, **which)[0]


def hand_over(old: Tieable, new: Tieable) -> None:
    """Move one thing's ties to another that it is merging into. Call inside locked()."""
    was = pin_of(old)
    now = pin_of(new)
    Tie.objects.filter(source__in=[was, now], target__in=[was, now]).delete()
    Tie.objects.filter(source=was).update(source=now)
    Tie.objects.filter(target=was).update(target=now)


def _save(tie: Tie) -> Tie:
    """Save a tie, unless it has only one end or is there already."""
    if tie.source == tie.target:
        raise Invalid(Fault("target", "A tie needs two different ends."))
    others = Tie.objects.filter(source=tie.source, target=tie.target).exclude(pk=tie.pk)
    if any(folded(each.label) == folded(tie.label) for each in others):
        raise Invalid(Fault("label", "Those two already have that tie."))
    tie.save()
    return tie
