"""Turning a throw of "Agent" or "A small fact" into something to use, and keeping that."""

from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.encounters.models import Encounter
from campaign.plot.services import patrons, rumours
from campaign.story.services import contacts, jobs
from rules.encounters.charts import CHOOSE
from rules.encounters.findings import Finding
from rules.encounters.people import Hearsay
from rules.encounters.people_tables import HEARSAY, PATRONS, RUMOURS
from rules.errors import Conflict

IS_TRUE = {entry: is_true for _, entry, is_true in HEARSAY}


def add_details(campaign: Campaign, found: Finding) -> Finding:
    """Return a thrown patron or rumour in full. The throw gives the role, or the truth."""
    entry = "" if found.text == CHOOSE else found.name
    if found.charts[-1:] == (PATRONS.key,):
        return found.with_changes(patron=patrons.roll(campaign, role=entry), text="")
    if found.charts[-1:] == (RUMOURS.key,):
        rolled = rumours.roll(campaign)
        rumour = Hearsay(text=rolled.text, is_true=IS_TRUE.get(entry, rolled.is_true))
        return found.with_changes(rumour=rumour, text="")
    return found


def keep(*, encounter: Encounter, at: int, shown: str, is_public: bool, by: Member) -> str:
    """Keep a finding's patron and job, or its rumour, if it still has the headline `shown`."""
    by.require_gm()
    with locked(by.campaign, encounter) as campaign:
        found = encounter.found[at]
        if found.headline.split() != shown.split():
            raise Conflict("That has been rerolled since you opened the page.")
        if found.patron:
            job = patrons.keep(
                patron=found.patron, secret=not is_public, world=encounter.world, by=by
            )
            assert job.patron
            contacts.mark_as_met(contact=job.patron, encounter=encounter, finding=at, by=by)
            if is_public:
                return jobs.announce(job, f"{job.patron} has put “{job}” on the board.", by)
            return f"{job.patron} and “{job}” are kept, as secrets."
        if not found.rumour:
            raise Conflict("Only a patron or a rumour can be kept.")
        if campaign.rumours.filter(text=found.rumour.text).exists():
            raise Conflict("That rumour is already kept.")
        rumour = rumours.add(**dict(found.rumour), world=encounter.world, by=by)
        return rumours.tell(rumour=rumour, by=by) if is_public else "The rumour is kept, untold."
