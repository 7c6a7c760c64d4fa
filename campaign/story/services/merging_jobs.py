"""Merging a secret job into a public one of the same title."""

from campaign.story.models import Job, JobState, Layer
from campaign.story.services import jobs, ties
from rules.errors import Conflict

ITS_OWN = ("id", "campaign", "note")


def merge(secret: Job, public: Job) -> None:
    """Give the public job the secret one's layers, and all that is set on it. Call in locked()."""
    if public.payment_id or public.has_failed or public.advance_paid:
        raise Conflict(f"The public “{public}” has paid out or failed, so rename one of the two.")
    if secret.advance and not secret.was_taken:  # So that taking it pays the advance.
        public.was_taken = False
        public.state = JobState.OFFERED
    if secret.payment_id or secret.was_taken:  # What has been paid must stay as it was.
        public.reward = public.advance = 0
    blank = Job()
    for field in Job._meta.concrete_fields:
        value = getattr(secret, field.attname)
        if field.name not in ITS_OWN and value != getattr(blank, field.attname):
            setattr(public, field.name, getattr(secret, field.name))
            setattr(secret, field.name, getattr(blank, field.attname))
    public.advance = min(public.advance, public.reward)
    secret.save()
    jobs.move_to(public, JobState(public.state), public.closed_in)

    layers = [*public.layers.all(), *secret.layers.all()]
    for position, layer in enumerate(sorted(layers, key=lambda each: not each.is_revealed), 1):
        layer.job = public
        layer.position = position
    Layer.objects.bulk_update(layers, ["job", "position"])
    ties.hand_over(secret, public)
    jobs.retell(public)
