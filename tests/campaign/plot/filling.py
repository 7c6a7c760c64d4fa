"""A row for every section of the plot in an export."""

from campaign.plot.hooks import Cause
from campaign.plot.services import proposing, threads


def fill(table, world):
    _rumours(table, world)
    _clocks(table)


def _rumours(table, world):
    table.campaign.rumours.create(text="The moon is hollow.", is_true=False, world=world)
    table.campaign.decks.create(key="rumours", lines=["{world} is hollow."], last_seed=7)
    job = table.campaign.jobs.first()
    table.campaign.job_votes.create(member=table.gm, job=job)
    table.campaign.job_comments.create(author=table.gm, job=job, text="It pays well.")


def _clocks(table):
    table.campaign.clocks.create(name="The fleet arrives", segments=6)
    a_consequence(table.gm, "The fleet has arrived")
    table.campaign.headlines.create(text="The fleet is late.", after_session=1)


def a_consequence(gm, name):
    """One that waits, about a full clock of this name."""
    campaign = gm.campaign
    clock = campaign.clocks.create(name=name, segments=4, filled=4, is_secret=True)
    thread = threads.thread_of(Cause("clock", f"{name} is full.", clock=clock), campaign)
    proposing.cast(thread)
    thread.save()
    return campaign.consequences.create(thread=thread, stage=0, version=0, proposed_after=1)
