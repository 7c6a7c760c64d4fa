import re
from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

import campaign
from campaign.crews.models import Campaign
from campaign.market.models import Item
from tests.table import Table


def migrate_to(app, name):
    """Return the models as they were at that migration."""
    return MigrationExecutor(connection).migrate([(app, name)]).apps


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_rolling_method_becomes_an_option_and_a_crafts_damage_moves_to_its_item():
    """One test for both, since each journey through the migrations takes many seconds."""
    ship = Item.objects.create(campaign=Table().campaign, name="Old", quantity=1, value=1, era=0)
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()

    campaigns = migrate_to("crews", "0001_initial").get_model("crews", "Campaign").objects
    old = campaigns.create(name="Old", game="machinations", rolling_method="hardcore")
    crafts = migrate_to("machinations", "0003_bestiary").get_model("machinations", "Craft").objects
    crafts.create(item_id=ship.pk, damage=5)

    MigrationExecutor(connection).migrate(latest)
    assert Campaign.objects.get(pk=old.pk).options == {"rolling_method": "hardcore"}
    assert Item.objects.get().wear == {"hit-points": 5}


def test_no_migration_since_the_first_release_imports_the_projects_code():
    released = {"crews/migrations/0001_initial.py", "notifications/migrations/0001_initial.py"}
    apps = Path(campaign.__file__).parent
    importing = {
        path.relative_to(apps).as_posix()
        for path in apps.rglob("migrations/0*.py")
        if re.search(r"^\s*(from|import) (campaign|rules|\.)", path.read_text(), re.MULTILINE)
    }
    assert importing == released  # Those two name only the function that makes a random code.
