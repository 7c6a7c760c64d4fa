"""One row of every kind, whose ids turn a route into an address."""

import re
from io import BytesIO

import pytest

from campaign.characters.services import biography, portraits
from campaign.characters.services import revisions as characters
from campaign.combat.models import Fight
from campaign.combat.services import rolls, tracker
from campaign.games.machinations.services import (
    bestiary,
    designs,
    races,
    retainers,
    sheet_actions,
)
from campaign.market.services import funds, loans, purses, standing_orders
from campaign.sessions.services import awards
from campaign.sessions.services import planning as sessions
from rules.machinations.enemies.designs import Design
from tests.campaign.addresses import MARKUP, SECRET
from tests.campaign.pictures import picture
from tests.campaign.routes import APPS
from tests.table import FIGHTER, PISTOL, loot


@pytest.fixture
def ids(table):
    """One of everything, all of it Ann's, with markup wherever text can be typed."""
    ace = table.ace
    ann = table.ann
    gm = table.gm
    characters.revise(character=ace, name=MARKUP, build=ace.build | {"race": MARKUP}, by=ann)
    biography.write(character=ace, biography=MARKUP, notes=SECRET, version=0, by=ann)
    portraits.set_portrait(character=ace, picture=BytesIO(picture()), by=ann)
    sheet_actions.add_book_condition(character=ace, key=None, by=ann)
    races.save(name=MARKUP, traits={"tough": 1}, by=ann)
    table.close(table.play(loot(10)))
    session = table.open()
    sessions.edit(session=session, title=MARKUP, by=gm)
    table.grant(ace, coins=500)
    paper = {"xp": 0, "money": 5, "gear": MARKUP}
    return {
        "campaign": table.campaign.pk,
        "character": ace.pk,
        "member": ann.pk,
        "session": session.pk,
        "opening": table.plan().pk,
        "award": awards.log_award(session=session, award=loot(5) | {"name": MARKUP}, by=gm).pk,
        "item": table.buy(ace).pk,
        "gift": purses.give(giver=ace, to=None, amount=5, note=MARKUP, by=ann).pk,
        "statement": ace.purse_id,
        "condition": ace.conditions.get().pk,
        "race": table.campaign.races.get().pk,
        "draft": ann.drafts.create(
            name=MARKUP, build=table.bolt.build, paper=paper, submitted=True
        ).pk,
        "invitation": table.invitation.pk,
        **{"number": 1, "latest": 1, "table": "traits", "step": "skills"},
        **{"sort": "trap", "trap": "plasma-mine"},
        "menace": bestiary.save(plan=Design(kind="goon", name=MARKUP, notes=[SECRET]), by=gm).pk,
        **PISTOL,
        **holdings(table),
        **a_fight(table),
        **of_apps(table),
        "roll": "save:will",
    }


def of_apps(table):
    return {name: pk for app in APPS for name, pk in app.ids(table).items()}


def a_fight(table):
    """With an enemy and a roll that only the GM knows of."""
    gm = table.gm
    fight = tracker.prepare(kind=Fight, name=MARKUP, by=gm)
    for answers in ({"name": MARKUP}, {"name": SECRET, "hidden": True}):
        tracker.make_move(combat=fight, move="add-enemies", answers=answers, by=gm)
    tracker.make_move(combat=fight, move="start", by=gm)
    rolls.roll(expression="d6", label=SECRET, secret=True, by=gm)
    rolls.roll(expression="d6", label=MARKUP, by=table.ann)
    return {"fight": fight.pk, "who": 1, "key": "attack", "undone": fight.steps.first().pk}


def holdings(table):
    ace = table.ace
    ann = table.ann
    campaign = table.campaign
    named = {"name": MARKUP}
    ship = loans.buy_on_loan(buyer=ace, goods=FIGHTER | named, by=ann)
    funds.start(buyer=ace, goods=PISTOL | named, by=ann)
    designs.save(goods=PISTOL | named, by=ann)
    retainers.hire(employer=ace, key="pilot", name=MARKUP, by=ann)
    first = {"session": campaign.sessions.last(), "character": ace, "lost": 1}
    result = {"story": "drank.", "hook": "Owes.", "debt": 1, "doubles": True}
    nights = [
        campaign.carousing_results.create(stored_outcome=result, verdict=v, **first)
        for v in ("waiting", "accepted")
    ]
    return {
        **{"loan": ship.loan_id, "gun": 0},
        "fund": campaign.funds.get().pk,
        "design": campaign.designs.get().pk,
        "retainer": campaign.retainers.get().pk,
        "order": standing_orders.place_purchase(owner=ace, goods=PISTOL | named, by=ann).pk,
        "venture": campaign.businesses.create(founder=ace, level=1, **named).pk,
        "ware": campaign.homebrew.create(price=1, shelf=MARKUP, summary=MARKUP, **named).pk,
        "night": nights[0].pk,
        "hook": campaign.story_hooks.create(result=nights[1], owed=1).pk,
    }


def address(route, ids):
    route = route.replace("log/<kind>", "log/loot")
    return re.sub(r"<(\w+)>", lambda found: str(ids[found[1]]), route)
