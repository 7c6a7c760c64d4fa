from tests.campaign.route_ids import ids  # noqa: F401
