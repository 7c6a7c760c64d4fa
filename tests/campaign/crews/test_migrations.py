import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.crews.models import Campaign


@pytest.mark.django_db(transaction=True)
def test_a_rolling_method_becomes_one_of_the_games_options():
    first = [("crews", "0001_initial")]
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    before = MigrationExecutor(connection).migrate(first).apps.get_model("crews", "Campaign")
    before.objects.create(name="Old", game="machinations", rolling_method="hardcore")
    MigrationExecutor(connection).migrate(latest)
    assert Campaign.objects.get().options == {"rolling_method": "hardcore"}
