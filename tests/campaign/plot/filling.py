"""A row for every section of the plot in an export."""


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
