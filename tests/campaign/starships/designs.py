"""Craft for the tests of ships."""

from campaign.market.services import grants

TRADER = {
    "kind": "ship",
    "base": "frigate-transport",
    "name": "Mule",
    "options": {"cargo-storage": 1, "shuttle-bay": 1},
}  # 13,000 gp
TON = 1_000


def given(table, goods, to=None):
    return grants.grant_item(to=to, goods=goods, reason="Found", by=table.gm).ship
