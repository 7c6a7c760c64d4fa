"""Walks every route. A new one fails here until it is told who may use it."""

import json
import re
from io import BytesIO
from itertools import product

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from campaign.characters.services import revisions as characters
from campaign.characters.services import story
from campaign.combat import dice
from campaign.combat import services as fights
from campaign.games.machinations.builder_steps import STEPS
from campaign.games.machinations.services import (
    bestiary,
    designs,
    races,
    retainers,
    sheet_actions,
    ships,
)
from campaign.market.services import funds, loans, purses, standing_orders
from campaign.sessions.services import awards
from campaign.sessions.services import planning as sessions
from rules.machinations.enemies.designs import Design
from tests.campaign.addresses import API, CHARACTER, FIGHT, MARKUP, SECRET, SESSION, C, under
from tests.campaign.archive import routes as archive
from tests.campaign.characters.test_story import picture
from tests.campaign.encounters import routes as encounters
from tests.campaign.fleet import routes as fleet
from tests.campaign.galaxy import routes as galaxy
from tests.campaign.journal import routes as journal
from tests.campaign.notifications import routes as dispatch
from tests.table import FIGHTER, KILLER, PISTOL, ROPE, api_of, browser_of, loot

APPS = (archive, dispatch, encounters, fleet, galaxy, journal)
"""These list their own routes."""

SITE_WIDE = under("/", ". healthz demo/ join/<code>/ setup/<code>/ sign-in/ sign-out/ people/")
SITE_WIDE |= under("/", "people/<people>/reset/ reset/ reset/sent/ reset/done/")
SITE_WIDE |= under("/account/", ". delete/ password/ tokens/ tokens/<token>/revoke/")
SITE_WIDE |= under(API, "schema/ docs/ tokens/ campaigns/ invitations/<code>/accept/")
SITE_WIDE |= under(f"{API}rules/", "<system>/<table>/ nameless/odds/ mother/odds/")

FOR_MEMBERS = {
    *under(
        C, ". sheet/ crew/ memorial/ activity/ give/ sessions/ rules/ rules/<table>/ races/ shop/"
    ),
    *under(C, "shop/<kind>/<base>/ statements/<statement>/ notices/<latest>/dismiss/"),
    *under(f"{C}characters/", "roll/ new/ new/start-over/ new/<step>/"),
    *under(CHARACTER, ". print/ history/ portrait.webp"),
    SESSION,
    *under(API + C[1:], "members/ activity/ notices/ transfers/ characters/ stakes/"),
    *under(API + C[1:], "quotes/ purchases/ gifts/"),
    f"{API}characters/<character>/revisions/",
    *under(C, "statements/<statement>/csv/ loans/ loans/<loan>/pay/ orders/ holdings/ nights/"),
    *under(C, "funds/<fund>/pledge/ funds/<fund>/buy/ workshop/ workshop/<kind>/"),
    *under(C, "retainers/new/ ventures/new/ items/<item>/reloads/<gun>/"),
    *under(
        f"{C}craft/<craft>/", ". print/ damage/ repair/ stations/ stations/<station>/relieve/ hold/"
    ),
    *under(API, "campaigns/<campaign>/loans/ loans/<loan>/payments/"),
    *under(f"{C}table/", ". log/ real-dice/on/ real-dice/off/"),
    *under(FIGHT, ". log/ combatants/<who>/"),
    *under(API, "campaigns/<campaign>/rolls/ fights/<fight>/ fights/<fight>/moves/"),
    f"{API}fights/<fight>/combatants/<who>/",
    f"{C}craft/<craft>/put-right/<scar>/",
}
FOR_ITS_PLAYER = {
    *under(
        CHARACTER,
        "name/ story/ portrait/ pools/ rolls/<roll>/ rest/ farewell/ discard/ conditions/",
    ),
    *under(CHARACTER, "conditions/<condition>/remove/ build/ build/start-over/ build/<step>/"),
    f"{CHARACTER}tuning/",
    *under(C, "items/<item>/equip/ races/<race>/forget/ members/<member>/remove/"),
    *under(f"{API}characters/<character>/", "pools/ purchases/"),
    *under(f"{API}items/<item>/", "sell/ return/ return-upgrade/ use/ give/"),
    f"{API}members/<member>/",
    *under(C, "funds/<fund>/cancel/ orders/<order>/promote/ orders/<order>/cancel/"),
    *under(C, "designs/<design>/forget/ items/<item>/upgrade/ hooks/<hook>/pay/"),
    *under(C, "retainers/<retainer>/pay/ retainers/<retainer>/dismiss/ ventures/<venture>/expand/"),
    *under(C, "craft/<craft>/hold/<cargo>/unload/ characters/<character>/lifestyle/"),
    f"{API}items/<item>/upgrade/",
    f"{FIGHT}combatants/<who>/moves/<key>/",
}
WRITTEN_BY_ITS_PLAYER = {f"{C}items/<item>/", *under(API, "characters/<character>/ items/<item>/")}
WRITTEN_BY_THE_GM = {
    *(f"{C}members/", f"{CHARACTER}history/<number>/"),
    *under(API + C[1:], ". items/ sessions/ wares/ market/ fights/"),
    *under(f"{API}sessions/<session>/", ". awards/"),
}
FOR_THE_GM = {
    *under(C, "archive/ unarchive/ delete/ sessions/start/"),
    *under(C, "settings/ grant/ grant/item/ crew/print/ sessions/new/ drafts/<draft>/"),
    *under(C, "members/<member>/role/ invitations/<invitation>/revoke/ gifts/<gift>/undo/"),
    *under(f"{C}market/", ". offer/ import/ wares/new/ wares/<ware>/ wares/<ware>/drop/"),
    *under(C, "loans/<loan>/repossess/ items/<item>/fence/ ventures/enter/ ventures/<venture>/"),
    *under(C, "retainers/payday/ retainers/<retainer>/wage/ hooks/<hook>/double/"),
    *under(C, "hooks/<hook>/resolve/ nights/<night>/accept/ nights/<night>/strike/"),
    *under(f"{C}bestiary/", ". new/<sort>/ traps/<trap>/award/"),
    *under(f"{C}bestiary/menaces/<menace>/", ". delete/"),
    *under(f"{C}table/fights/", "new/ stage/"),
    *under(FIGHT, "moves/<key>/ undo/<undone>/ award/ rename/ delete/"),
    *under(f"{API}fights/<fight>/", "undo/ awards/"),
    *under(CHARACTER, "modifiers/ hand-over/ bring-back/"),
    *under(SESSION, "edit/ cancel/ open/ take-back/ end/ correct/ deadline/ close/ reopen/"),
    *under(SESSION, "log/<kind>/ awards/<award>/strike/ close/then/<opening>/ retry/"),
    *under(API + C[1:], "invitations/ grants/"),
    *under(API, "invitations/<invitation>/ characters/<character>/player/"),
    *under(f"{API}sessions/<session>/", "open/ take-back/ finds/ awards/<award>/ preview/"),
    *under(f"{API}sessions/<session>/", "end/ correct/ deadline/ close/ reopen/ retry/"),
}
for app in APPS:
    SITE_WIDE |= app.SITE_WIDE
    FOR_MEMBERS |= app.FOR_MEMBERS
    FOR_ITS_PLAYER |= app.FOR_ITS_PLAYER
    FOR_THE_GM |= app.FOR_THE_GM
    WRITTEN_BY_THE_GM |= app.WRITTEN_BY_THE_GM
    WRITTEN_BY_ITS_PLAYER |= app.WRITTEN_BY_ITS_PLAYER
IN_A_CAMPAIGN = sorted(
    FOR_MEMBERS | FOR_ITS_PLAYER | WRITTEN_BY_ITS_PLAYER | WRITTEN_BY_THE_GM | FOR_THE_GM
)
# What only the other games have. `test_other_games.py` walks these in a campaign of their own.
N = f"{C}nameless/"
M = f"{C}mother/"
OF_OTHER_GAMES = {
    "members": under(N, "characters/new/ checks/<check>/")
    | under(M, "characters/new/ characters/roll/ to-hit/"),
    "its player": {
        *under(f"{N}characters/<character>/", "build/ creation/ develop/ check/ exchange/"),
        *under(f"{N}characters/<character>/", "second-chance/ ask-for/<ware>/"),
        f"{N}petitions/<petition>/decline/",
        *under(f"{M}characters/<character>/", "build/ advance/ roll/ attack/ hurt/ recover/"),
        *under(f"{M}characters/<character>/", "stabilize/ tend/<patient>/"),
        *under(f"{M}items/<item>/", "reload/ use/ volley/"),
    },
    "the GM": {
        *under(N, "karma/ petitions/<petition>/grant/"),
        f"{API}characters/<character>/karma/",
    },
}


def routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        elif "^" not in route:
            route = re.sub(r"(\w+?)(s?)/<int:(?:pk|id|campaign_id)>", r"\1\2/<\1>", route)
            yield re.sub(r"<\w+:", "<", route)


@pytest.fixture
def ids(table):
    """One of everything, all of it Ann's, with markup wherever text can be typed."""
    ace = table.ace
    ann = table.ann
    gm = table.gm
    characters.revise(character=ace, name=MARKUP, build=ace.build | {"race": MARKUP}, by=ann)
    story.write(character=ace, biography=MARKUP, notes=SECRET, version=0, by=ann)
    story.set_portrait(character=ace, picture=BytesIO(picture()), by=ann)
    sheet_actions.afflict(character=ace, key=None, by=ann)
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
        **{"roll": "save:will", "scar": "fire"},
    }


def of_apps(table):
    return {name: pk for app in APPS for name, pk in app.ids(table).items()}


def a_fight(table):
    """With an enemy and a roll that only the GM knows of."""
    gm = table.gm
    fight = fights.prepare(name=MARKUP, by=gm)
    for answers in ({"name": MARKUP}, {"name": SECRET, "hidden": True}):
        fights.act(fight=fight, move="add-enemies", answers=answers, by=gm)
    fights.act(fight=fight, move="start", by=gm)
    dice.roll(expression="d6", label=SECRET, secret=True, by=gm)
    dice.roll(expression="d6", label=MARKUP, by=table.ann)
    return {"fight": fight.pk, "who": 1, "key": "attack", "undone": fight.steps.first().pk}


def holdings(table):
    ace = table.ace
    ann = table.ann
    campaign = table.campaign
    named = {"name": MARKUP}
    ship = loans.finance(buyer=ace, goods=FIGHTER | named, by=ann)
    ships.assign(item=ship, who=ace, role="gunner", by=ann)
    ships.load(cargo=(cargo := table.buy(ace, ROPE)), aboard=ship, by=ann)
    funds.start(buyer=ace, goods=PISTOL | named, by=ann)
    designs.save(goods=PISTOL | named, by=ann)
    retainers.hire(employer=ace, key="pilot", name=MARKUP, by=ann)
    first = {"session": campaign.sessions.last(), "character": ace, "lost": 1}
    result = {"story": "drank.", "hook": "Owes.", "debt": 1, "doubles": True}
    nights = [
        campaign.nights.create(result=result, verdict=v, **first) for v in ("waiting", "accepted")
    ]
    return {
        **{"craft": ship.pk, "loan": ship.loan_id, "cargo": cargo.pk, "gun": 0},
        "station": ship.stations.get().pk,
        "fund": campaign.funds.get().pk,
        "design": campaign.designs.get().pk,
        "retainer": campaign.retainers.get().pk,
        "order": standing_orders.place_purchase(owner=ace, goods=PISTOL | named, by=ann).pk,
        "venture": campaign.businesses.create(founder=ace, level=1, **named).pk,
        "ware": campaign.homebrew.create(price=1, shelf=MARKUP, summary=MARKUP, **named).pk,
        "night": nights[0].pk,
        "hook": campaign.hooks.create(night=nights[1], owed=1).pk,
    }


def address(route, ids):
    route = route.replace("log/<kind>", "log/loot")
    return re.sub(r"<(\w+)>", lambda found: str(ids[found[1]]), route)


class Visitor:
    """Sends requests, and undoes whatever each one did."""

    def __init__(self, person=None):
        self.pages, self.api = (browser_of(person), api_of(person)) if person else [Client()] * 2

    def send(self, method, url, body=None, **headers):
        with transaction.atomic():
            if url.startswith(API):
                sent = json.dumps(body or {})
                response = self.api.generic(method, url, sent, "application/json")
            else:
                response = getattr(self.pages, method.lower())(url, body or {}, headers=headers)
            transaction.set_rollback(True)
        return response

    def statuses(self, url):
        methods = ["GET", "POST", *(["PUT", "PATCH", "DELETE"] * url.startswith(API))]
        return {method: self.send(method, url).status_code for method in methods}


def test_every_route_is_listed():
    assert set(routes(get_resolver().url_patterns)) == SITE_WIDE.union(
        IN_A_CAMPAIGN, *OF_OTHER_GAMES.values()
    )


@pytest.mark.slow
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


def test_a_gm_elsewhere_reaches_nothing_through_their_own_campaign(table, ids):
    rival = table.person("rival")
    own = api_of(rival).post(f"{API}campaigns/", {"name": "Mine"}).json()["id"]
    rows = r"<(character|session|item|member|gift|statement|race|draft|invitation|"
    rows += r"loan|fund|order|design|craft|retainer|venture|ware|night|hook|fight|menace"
    rows += "".join(f"|{row}" for app in APPS for row in app.ROWS) + ")>"
    visitor = Visitor(rival)
    for route in IN_A_CAMPAIGN:
        if route.startswith(C) and re.search(rows, route):
            url = address(route, ids | {"campaign": own})
            assert set(visitor.statuses(url).values()) <= {404, 405}, route


@pytest.mark.slow
def test_site_wide_routes_answer_everyone(table):
    ids = {"code": table.invitation.code, "system": "machinations", "table": "gear"}
    ids |= of_apps(table) | {"people": table.bob.user_id, "token": 0}
    for route, person in product(sorted(SITE_WIDE), (None, table.ann, table.gm)):
        assert max(Visitor(person).statuses(address(route, ids)).values()) < 500, route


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


TYPED_JUNK = [
    "",
    "-1",
    "0",
    "1",
    "9" * 40,
    "NaN",
    "1e999",
    "\x00",
    "²",
    "x" * 300,
    "9999-12-31T23:59",
]
JSON_JUNK = [
    None,
    -1,
    10**40,
    1e308,
    True,
    "",
    "NaN",
    "\x00",
    "\ud800",
    "x" * 300,
    [],
    [[]],
    {"a": 1},
]


def fields_of(page):
    """What each field holds as the page is served."""
    tags = re.findall(r'<(?:input|select|textarea|button)[^>]* name="([^"]+)"([^>]*)>', page)
    fields = {name: "".join(re.findall(r'value="([^"]*)"', rest)) for name, rest in tags}
    for name, options in re.findall(r'(?s)<select[^>]* name="([^"]+)"(.*?)</select>', page):
        fields[name] = "".join(re.findall(r'value="([^"]*)"', options)[-1:])
    alike = {re.sub(r"\..*", "", name): name for name in fields}
    skipped = ("once", "csrfmiddlewaretoken", "more", "do", "remove")
    return {name: fields[name] for name in alike.values() if name not in skipped}


@pytest.mark.parametrize("part", range(4))
@pytest.mark.slow
def test_no_form_breaks_on_junk(table, ids, part):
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
    for url in urls[part::4]:
        throw_junk_at(url, gm)


def throw_junk_at(url, gm):
    page = gm.send("GET", url, {"for": "\x00", "page": "²", "q": "\x00"})
    assert page.status_code < 500
    for action, form in re.findall(
        r'(?s)<form[^>]*?"post"(?: action="([^"]*)")?(.*?)</form>',
        page.content.decode(errors="replace"),
    ):
        fields = fields_of(form) | {"hours": "1", "reason": "x"}
        for junk in TYPED_JUNK:
            filled = {name: value or junk for name, value in fields.items()}
            for sent in (filled, dict.fromkeys(fields, junk)):
                assert gm.send("POST", action or url, sent).status_code < 500


def spoiled(value):
    """The value with one piece of it, at any depth, replaced by junk."""
    yield from JSON_JUNK
    if isinstance(value, dict):
        for key in list(value)[:8]:
            yield from (value | {key: junk} for junk in spoiled(value[key]))
    elif isinstance(value, list):
        yield from ([junk] for junk in spoiled(value[0]))


@pytest.mark.slow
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
        }:
            url = address(route, ids | {name: 10**30})
            assert set(gm.statuses(url).values()) <= {404, 405}, url
