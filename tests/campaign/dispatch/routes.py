"""Who may use this app's routes, for `test_routes.py`."""

SITE_WIDE, FOR_MEMBERS, FOR_ITS_PLAYER = set(), set(), set()
FOR_THE_GM, WRITTEN_BY_THE_GM, WRITTEN_BY_ITS_PLAYER = set(), set(), set()
ROWS = []


def ids(table):
    return {}
