"""Putting a job's cargo and passengers aboard a ship, and taking them off again."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.starships.models import Ship
from campaign.starships.services import hold
from campaign.story.models import Job, JobState
from campaign.story.services import jobs
from rules.errors import Conflict


def load(*, job: Job, ship: Ship, by: Member, overrule: bool = False) -> str:
    """Put aboard whatever of a job's is not yet, all or nothing. Return what happened."""
    with locked(by.campaign, job):
        jobs.require_visible(job, by)
        if job.state != JobState.TAKEN:
            raise Conflict("Only a job that is taken has anything to load.")
        if not job.has_more_to_load:
            raise Conflict("There is nothing more to put aboard.")
        loaded: list[object] = []
        if job.kilograms and job.lot and not job.lot.ship_id:
            loaded.append(hold.edit_cargo(lot=job.lot, ship=ship, by=by, overrule=overrule))
        elif job.kilograms and not job.lot:
            job.lot = hold.load_cargo(
                ship=ship,
                name=job.cargo,
                kilograms=job.kilograms,
                destination=job.world,
                by=by,
                overrule=overrule,
            )
            loaded.append(job.lot)
        if job.berths and not job.party:
            job.party = hold.book_passengers(
                ship=ship,
                name=job.passengers,
                count=job.berths,
                destination=job.world,
                by=by,
                overrule=overrule,
            )
            loaded.append(job.party)
        job.save()
        return f"Aboard {ship}: {' and '.join(map(str, loaded))}."


def unload(*, job: Job, by: Member) -> str:
    """Hand over a job's cargo and passengers, wherever they are. Return what the ship logs."""
    with locked(by.campaign, job):
        jobs.require_visible(job, by)
        loads = [each for each in (job.lot, job.party) if each]
        if not loads:
            raise Conflict("Nothing of this job’s is aboard.")
        said = [hold.hand_over(load=each, by=by) for each in loads]
        job.refresh_from_db()
        return " ".join(said)
