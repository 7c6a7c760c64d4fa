import pytest

from campaign.combat.services import tracker
from campaign.dashboard.services.campaign_setup import configure
from campaign.fleet.models import Battle
from campaign.fleet.services import ships
from rules.fleet.ready_made_ships import STOCK


@pytest.fixture
def halberd(table):
    configure(has_fleet=True, by=table.gm)
    return ships.save(name="Halberd", design=STOCK["halberd"].design, by=table.ann)


@pytest.fixture
def pirate(table, halberd):
    return ships.save(name="Magpie", faction="Pirates", design=STOCK["wren"].design, by=table.gm)


@pytest.fixture
def battle(table, halberd, pirate):
    """Ann commands the Halberd, which is up, and has the pirate in its zone."""
    battle = tracker.prepare(kind=Battle, name="Ambush", by=table.gm)
    for answers in ({"vessel": halberd.pk, "commander": table.ann.pk}, {"vessel": pirate.pk}):
        tracker.make_move(
            combat=battle, move="add-ship", answers=answers | {"zone": "A1"}, by=table.gm
        )
    tracker.make_move(combat=battle, move="start", by=table.gm)
    return battle
