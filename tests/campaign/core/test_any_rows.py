from campaign.core.any_rows import has_any
from campaign.crews.models import Activity, Bulletin
from tests.table import Table


def test_only_a_campaigns_own_matching_rows_count(table):
    other = Table(prefix="other-")
    table.campaign.bulletins.create(text="Docked")
    other.campaign.bulletins.create(text="Launched")
    docked, launched = (Bulletin.objects.filter(text=text) for text in ("Docked", "Launched"))
    kinds = docked, launched, Activity.objects.filter(text="Never said")

    assert has_any(table.campaign, *kinds) == (True, False, False)
    assert has_any(other.campaign, *kinds) == (False, True, False)
    table.campaign.bulletins.update(text="Launched")
    assert has_any(table.campaign, *kinds) == (False, True, False)
