"""The layers of truth under a job. Those that are revealed always come first."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.sessions.services import stories
from campaign.story.models import Job, Layer
from campaign.story.services import jobs
from rules.errors import Conflict

MOST_LAYERS = 20


def add(*, job: Job, text: str, by: Member) -> Layer:
    """Put a hidden layer under all the others."""
    by.require_gm()
    with locked(by.campaign, job):
        if job.layers.count() >= MOST_LAYERS:
            raise Conflict(f"A job has at most {MOST_LAYERS} layers.")
        last = job.layers.last()
        return job.layers.create(position=last.position + 1 if last else 1, text=text)


def edit(*, layer: Layer, text: str, by: Member) -> None:
    by.require_gm()
    with locked(by.campaign, layer):
        layer.text = text
        layer.save()
        stories.retell([layer.revealed_in])


def delete(*, layer: Layer, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, layer):
        layer.delete()
        stories.retell([layer.revealed_in])
        return "The layer is deleted."


def move_up(*, layer: Layer, by: Member) -> str:
    """Swap a hidden layer with the hidden one above it."""
    by.require_gm()
    with locked(by.campaign, layer):
        above = layer.job.layers.filter(position__lt=layer.position).last()
        if not above or above.is_revealed:
            raise Conflict("That layer cannot go any higher.")
        layer.position, above.position = above.position, layer.position
        Layer.objects.bulk_update([layer, above], ["position"])
        return "Moved up."


def reveal(*, layer: Layer, by: Member) -> str:
    """Show players the next layer. It is named, so that a second tap does not show two."""
    by.require_gm()
    with locked(by.campaign, layer) as campaign:
        job = layer.job
        if layer.is_revealed:
            raise Conflict("That layer is already revealed.")
        if layer != job.next_layer:
            raise Conflict("Layers are revealed in order. Move this one up first.")
        layer.is_revealed = True
        layer.revealed_in = campaign.sessions.in_play().first()
        layer.save()
        if not job.is_public:
            return "Players will see that layer once the job itself is revealed."
        return jobs.announce(job, f"More of the truth about “{job}” is out.", by)


def hide(*, layer: Layer, by: Member) -> str:
    """Hide a layer again, and any that were revealed after it."""
    by.require_gm()
    with locked(by.campaign, layer):
        slipped = layer.job.layers.filter(position__gte=layer.position)
        sessions = {each.revealed_in for each in slipped.select_related("revealed_in")}
        slipped.update(is_revealed=False, revealed_in=None)
        layer.refresh_from_db()
        stories.retell(sessions)
        return "Hidden again."
