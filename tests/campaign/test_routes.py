"""Walks every route. A new one fails here until it is told who may use it."""

import re
from itertools import product

import pytest
from django.urls import URLResolver, get_resolver

from campaign.games.machinations.views.builder_steps import STEPS
from tests.campaign.addresses import API, CHARACTER, FIGHT, MARKUP, SECRET, C
from tests.campaign.fleet import routes as fleet
from tests.campaign.junk import spoiled, throw_junk_at
from tests.campaign.route_ids import address, of_apps
from tests.campaign.routes import (
    APPS,
    FOR_ITS_PLAYER,
    FOR_THE_GM,
    IN_A_CAMPAIGN,
    OF_OTHER_GAMES,
    SITE_WIDE,
    WRITTEN_BY_ITS_PLAYER,
    WRITTEN_BY_THE_GM,
)
from tests.campaign.visitor import Visitor
from tests.table import FIGHTER, KILLER, PISTOL, api_of


def routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        elif "^" not in route:
            route = re.sub(r"(\w+?)(s?)/<int:(?:pk|id|campaign_id)>", r"\1\2/<\1>", route)
            route = route.replace("ships/<int:who>", "ships/<hull>")
            route = route.replace("homebrew/new/<slug:kind>", "homebrew/new/<invented>")
            route = route.replace("entries/<slug:key>", "entries/<entry_key>")
            yield re.sub(r"<\w+:", "<", route)


def test_every_route_is_listed():
    assert set(routes(get_resolver().url_patterns)) == SITE_WIDE.union(
        IN_A_CAMPAIGN, *OF_OTHER_GAMES.values()
    )


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_who_may_do_what(table, ids):
    outsider = Visitor(table.person("stranger"))
    anonymous = Visitor()
    gm, owner, crewmate = map(Visitor, (table.gm, table.ann, table.bob))
    for route in IN_A_CAMPAIGN:
        url = address(route, ids)
        for_gm = gm.statuses(url)
        methods = [method for method, status in for_gm.items() if status != 405]
        assert methods, route
        for method in methods:
            writes = method != "GET"
            where = f"{method} {route}"
            gms = route in FOR_THE_GM or (writes and route in WRITTEN_BY_THE_GM)
            owners = route in FOR_ITS_PLAYER or (writes and route in WRITTEN_BY_ITS_PLAYER)
            body = {"days": 7}  # The one form that is checked before its sender is.
            assert for_gm[method] not in (403, 404), where
            assert (owner.send(method, url, body).status_code == 403) == gms, where
            assert (crewmate.send(method, url, body).status_code == 403) == (gms or owners), where
            assert outsider.send(method, url).status_code == 404, where
            turned_away = anonymous.send(method, url)
            assert turned_away.status_code == 401 or "/sign-in/" in turned_away.url, where


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_a_gm_elsewhere_reaches_nothing_through_their_own_campaign(table, ids):
    rival = table.person("rival")
    own = api_of(rival).post(f"{API}campaigns/", {"name": "Mine"}).json()["id"]
    rows = r"<(character|session|item|member|gift|statement|race|draft|invitation|"
    rows += r"loan|fund|order|design|retainer|venture|ware|night|hook|fight|menace"
    rows += "".join(f"|{row}" for app in APPS for row in app.ROWS) + ")>"
    visitor = Visitor(rival)
    for route in IN_A_CAMPAIGN:
        if route.startswith(C) and re.search(rows, route):
            url = address(route, ids | {"campaign": own})
            assert set(visitor.statuses(url).values()) <= {404, 405}, route


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_site_wide_routes_answer_everyone(table):
    ids = {"code": table.invitation.code, "system": "machinations", "table": "gear"}
    ids |= of_apps(table) | {"people": table.bob.user_id, "token": 0}
    for route, person in product(sorted(SITE_WIDE), (None, table.ann, table.gm)):
        assert max(Visitor(person).statuses(address(route, ids)).values()) < 500, route


@pytest.mark.slow
def test_typed_text_stays_text_and_private_notes_stay_private(table, ids):
    gm = Visitor(table.gm)
    crewmate = Visitor(table.bob)
    shown = 0
    for route in IN_A_CAMPAIGN:
        url = address(route, ids)
        assert SECRET.encode() not in crewmate.send("GET", url).content, route
        if not (route.startswith(API) or route.endswith("/csv/")):
            page = gm.send("GET", url).content
            assert MARKUP.encode() not in page, route
            shown += "&lt;script&gt;Łucja🚀=1+1".encode() in page
    assert shown > 20


@pytest.mark.slow
@pytest.mark.stricter_on_postgres
def test_no_form_breaks_on_junk(table, ids):
    gm = Visitor(table.gm)
    urls = [address(route, ids) for route in IN_A_CAMPAIGN if route.startswith(C)]
    urls += [address(f"{CHARACTER}build/{step}/", ids) for step in STEPS]
    urls += [address(f"{C}workshop/{kind}/", ids) for kind in ("ship", "beast")]
    urls += ["/", "/account/"]
    moves = ("add-enemies", "add-craft", "hazard", "fall", "damage", "set-round")
    urls += [address(f"{FIGHT}moves/{key}/", ids) for key in moves]
    urls += [address(f"{FIGHT}combatants/1/moves/{key}/", ids) for key in ("set", "give")]
    urls += [address(f"{fleet.BATTLE}moves/{key}/", ids) for key in ("add-aspect", "resize")]
    urls += [address(f"{fleet.BATTLE}ships/<hull>/moves/set/", ids)]
    for url in urls:
        throw_junk_at(url, gm)


@pytest.mark.slow
@pytest.mark.stricter_on_postgres
def test_no_api_route_breaks_on_junk(table, ids):
    ace = table.ace.pk
    gm = Visitor(table.gm)
    table.grant(None, coins=700)
    session = f"{API}sessions/<session>/"
    home = API + C[1:]
    share = {"character": ace, "xp": "half", "amount": "1"}
    sound = {
        f"{API}tokens/": {"username": "ann", "password": "x"},
        f"{API}campaigns/": {"name": "X", "game": "machinations"},
        f"{home}invitations/": {"days": 1},
        f"{home}characters/": {
            "name": "X",
            "build": KILLER | {"race": "X", "skills": {"climb": 1}},
        },
        f"{home}sessions/": {"title": "X", "attending": [ace], "planned_for": None},
        f"{home}quotes/": PISTOL | {"quantity": 1, "parcel_value": "0"},
        f"{home}purchases/": FIGHTER
        | {"options": {"faster": 1}, "weapons": [PISTOL | {"scale": 1}], "deposit": "700"},
        f"{API}loans/<loan>/payments/": {"payer": ace, "amount": "1"},
        f"{API}items/<item>/upgrade/": PISTOL
        | {"options": {"damage-type": 1}, "choices": {"damage-type": ["heat"]}},
        f"{home}wares/": {"name": "X", "price": "1", "like": "Medium Armour", "effects": "+1 Will"},
        f"{home}gifts/": {"giver": ace, "to": None, "amount": "1", "note": ""},
        f"{home}grants/": {"to": ace, "money": "1", "xp": 1, "reason": "X"},
        f"{home}items/": {"goods": PISTOL, "name": "X", "value": "1", "reason": "X"},
        f"{API}characters/<character>/pools/": {"pool": "hit-points", "change": 1},
        f"{API}items/<item>/give/": {"to": None, "quantity": 1},
        f"{home}rolls/": {"expression": "d6", "label": "X", "secret": True, "dice": [1]},
        f"{API}fights/<fight>/moves/": {
            **{"combatant": 1, "move": "attack"},
            "answers": {"target": 2, "modifier": 1, "others": [2], "arm": "0"},
        },
        f"{API}rules/fleet/ships/": fleet.WREN.as_json(),
        f"{home}starships/": {"name": "X", "faction": "", "design": fleet.WREN.as_json()},
        f"{API}starships/<starship>/moves/": {"move": "set-damage", "answers": {"lost": ["crew"]}},
        f"{API}battles/<battle>/moves/": {"ship": ids["hull"], "move": "set", "after": 3},
        f"{session}awards/": {"kind": "loot", "amount": "1", "name": "X"},
        f"{session}end/": {
            **{"hours": 1, "outcome": "win", "shore_leave_ends": None, "strike": [ids["award"]]},
            **{"shares": [share], "add": [{"kind": "kill", "hit_dice": 1, "count": 1}]},
        },
    }

    for route, body in sound.items():
        url = address(route, ids)
        assert gm.send("POST", url, body).status_code < 300 or "tokens" in route, route
        for sent in spoiled(body):
            assert gm.send("POST", url, sent).status_code < 500


@pytest.mark.slow
def test_a_huge_id_is_not_found(table, ids):
    gm = Visitor(table.gm)
    for route in IN_A_CAMPAIGN:
        for name in set(re.findall(r"<(\w+)>", route)) - {
            "latest",
            "kind",
            "key",
            "scar",
            "undone",
            "position",  # Past the end of a plan is at its end.
            "post",  # A station that is gone gets a message, for the sake of an old tab.
        }:
            url = address(route, ids | {name: 10**30})
            assert set(gm.statuses(url).values()) <= {404, 405}, url
