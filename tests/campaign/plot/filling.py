"""A row for every section of the plot in an export."""


def fill(table, world):
    _rumours(table, world)
    _clocks(table)


def _rumours(table, world):
    table.campaign.rumours.create(text="The moon is hollow.", is_true=False, world=world)


def _clocks(table):
    table.campaign.clocks.create(name="The fleet arrives", segments=6)
