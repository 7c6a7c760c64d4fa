"""Who may use the routes of people and factions, for `test_routes.py`."""

SITE_WIDE = set()
FOR_THE_GM = set()
FOR_MEMBERS = set()
FOR_ITS_PLAYER = set()
WRITTEN_BY_THE_GM = set()
WRITTEN_BY_ITS_PLAYER = set()
ROWS = []


def ids(table):
    return {}
