"""Walks every route in a campaign of each game that is not Machinations."""

import re

import pytest
from django.utils.html import strip_tags

from campaign.characters.services import health
from campaign.characters.services import revisions as characters
from campaign.games.nameless.selectors.sheets import sheet_of
from campaign.games.nameless.services import growth, karma, rolls
from campaign.market.services import funds, purses
from campaign.sessions.services import awards
from rules.nameless.check_planning import Circumstances, plan_attempts
from rules.registry import GAMES
from tests.campaign.addresses import API, MARKUP
from tests.campaign.junk import spoiled, throw_junk_at
from tests.campaign.route_ids import a_fight, address, of_apps
from tests.campaign.routes import IN_A_CAMPAIGN, OF_OTHER_GAMES
from tests.campaign.visitor import Visitor
from tests.table import Table, xp_each

FOREIGN = {"nameless": r"\bXP\b", "mother": r"\bGMs?\b|crew purse|\bloot\b|\bmoney\b"}
MACHINATIONS = r"\bgp\b|shore.leave|stipend|evaporat|\bpawn|\bloans?\b|\bM\d\d\b"
MACHINATIONS += r"|(?<!law )(?<!price )\blevels?\b"


def nameless(table, ware):
    ace = table.ace
    ann = table.ann
    named = [
        ("companion", "1"),
        ("shape-change", "2"),
        ("vehicle", "3"),
        ("hobby", ""),
        ("natural-weapon", ""),
    ]
    picks = [{"key": key, "subject": MARKUP + tail} for key, tail in named]
    picks += [
        {"key": "rich", "object": MARKUP},
        {"key": "regimen", "subject": "shoot"},
        {"key": "odd"},
    ]
    characters.revise(character=ace, build=ace.build | {"picks": picks}, by=ann)
    karma.award(character=ace, kind="yin", amount=20, reason=MARKUP, by=table.gm)
    growth.ask_for_picks(character=ace, picks=[{"key": "weakness", "subject": MARKUP}], by=ann)
    funds.start(buyer=ace, goods=ware, by=ann)
    sheet = sheet_of(ace)
    return {
        "check": rolls.roll_checks(
            character=ace, attempts=plan_attempts(sheet, sheet.me, "power", Circumstances()), by=ann
        ).pk,
        "petition": table.campaign.player_requests.get().pk,
        "fund": table.campaign.funds.get().pk,
        "gift": purses.give(giver=ace, to=None, amount=5, note=MARKUP, by=ann).pk,
    }


def mother(table, ware):
    for kind, base in (
        ("weapon", "smartgun"),
        ("equipment", "auto-turret"),
        ("equipment", "hacking-device"),
    ):
        table.buy(table.ace, {"kind": kind, "base": base})
    return {"patient": table.bolt.pk}


@pytest.fixture(params=[nameless, mother], ids=lambda each: each.__name__)
def game(request, db):
    """A campaign in play with one of everything, and the address of each route that applies."""
    table = Table(request.param.__name__)
    key = request.param.__name__
    ace = table.ace
    gm = table.gm
    characters.revise(character=ace, name=MARKUP, build=ace.build, by=table.ann)
    table.grant(ace, xp=100)
    ware = table.campaign.homebrew.create(name=MARKUP, price=1, shelf=MARKUP)
    goods = {"kind": "homebrew", "base": str(ware.pk)}
    ids = request.param(table, goods) | goods
    table.settled = table.play(xp_each(3))
    session = table.open()
    health.add_modifier(
        character=ace, target=next(iter(GAMES[key].targets)), amount=1, label=MARKUP, by=gm
    )
    award = awards.log_award(session=session, award=xp_each(2) | {"name": MARKUP}, by=gm)
    ids |= (
        a_fight(table)
        | of_apps(table)
        | {
            **{"campaign": table.campaign.pk, "character": ace.pk, "member": table.ann.pk},
            **{
                "session": session.pk,
                "opening": table.plan().pk,
                "award": award.pk,
                "ware": ware.pk,
            },
            **{"item": table.buy(ace, goods).pk, "statement": ace.xp_id, "number": 1, "latest": 1},
            **{
                "condition": ace.conditions.get().pk,
                "invitation": table.invitation.pk,
                "table": "rulings",
            },
        }
    )

    def known(routes):
        others = rf"/(?!{key})(nameless|mother)/" + "|karma" * (key != "nameless")
        routes = [
            each.replace("log/<kind>", "log/xp") for each in routes if not re.search(others, each)
        ]
        return [
            address(each, ids)
            for each in sorted(routes)
            if {*re.findall(r"<(\w+)>", each)} <= {*ids}
        ]

    table.key = key
    table.ids = ids
    table.shared = known(IN_A_CAMPAIGN)
    table.own = {who: known(routes) for who, routes in OF_OTHER_GAMES.items()}
    table.pages = [
        url
        for urls in (table.shared, *table.own.values())
        for url in urls
        if not url.startswith(API)
    ]
    return table


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_who_may_use_a_games_own_routes(game):
    gm, owner, crewmate, outsider = map(
        Visitor, (game.gm, game.ann, game.bob, game.person("stranger"))
    )
    for who, urls in game.own.items():
        for url in urls:
            for method in (m for m, status in gm.statuses(url).items() if status != 405):
                statuses = [
                    each.send(method, url).status_code for each in (gm, owner, crewmate, outsider)
                ]
                assert [status == 403 for status in statuses[:3]] == [
                    False,
                    who == "the GM",
                    who != "members",
                ], url
                assert [status == 404 for status in statuses] == [False, False, False, True], url


@pytest.mark.slow
def test_a_games_own_routes_are_not_found_in_another_game(game):
    game.campaign.__class__.objects.update(game="machinations", edition="")
    for url in (url for urls in game.own.values() for url in urls):
        assert set(Visitor(game.gm).statuses(url).values()) <= {404, 405}, url


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_no_page_speaks_of_another_game_and_typed_text_stays_text(game):
    urls = [*game.pages, *(game.url("reference", key) for key in GAMES[game.key].catalogues)]
    urls += [game.url(name, game.settled) for name in ("session", "correct-session")]
    urls += [game.url("session", game.ids["opening"]), game.url("item", game.ace.items.last())]
    urls += [game.url("ware", *each.key.split("/")) for each in GAMES[game.key].listings[:1]]
    shown = 0
    for visitor in map(Visitor, (game.gm, game.ann)):
        for url in urls:
            page = visitor.send("GET", url, {"rating": "brawl"}, referer=game.url("crew"))
            if page.status_code == 302:
                page = visitor.send("GET", page.url)
            if page.status_code in (200, 403) and "html" in page["Content-Type"]:
                assert MARKUP not in page.text, url
                hints = re.findall(r'(?:confirm|label|placeholder)="([^"]*)"', page.text)
                text = " ".join([strip_tags(page.text.replace("><", "> <")), *hints])
                assert not re.findall(f"(?i:{MACHINATIONS})|{FOREIGN[game.key]}", text), url
                shown += 1
    assert shown > 90


@pytest.mark.slow
@pytest.mark.stricter_on_postgres
def test_no_form_breaks_on_junk(game):
    gm = Visitor(game.gm)
    for url in game.pages:
        throw_junk_at(url, gm)
    for url in game.shared:
        assert max(gm.statuses(url).values()) < 500, url


SOUND = {
    "nameless": {
        "campaigns/<campaign>/characters/": {
            "name": "X",
            "build": {
                "qualities": {"power": 2},
                "picks": [
                    {
                        "key": "companion",
                        "subject": "A",
                        "points": 1,
                        "tier": "person",
                        "on": "",
                        "qualities": {"power": 2},
                    }
                ],
                "advances": [[{"key": "swim", "object": "Fins", "since": 0}]],
                "terms": {},
            },
        },
        "campaigns/<campaign>/wares/": {"name": "X", "price": 1, "skill": "Shoot", "area": "5/-1"},
        "campaigns/<campaign>/items/": {
            "goods": {"kind": "workings", "skill": "shoot"},
            "reason": "X",
        },
        "characters/<character>/karma/": {"kind": "yang", "amount": 1, "reason": "X"},
        "sessions/<session>/end/": {"points": 5, "add": [{"kind": "loot", "amount": "1"}]},
        "rules/nameless/odds/": {"rating": 1, "modifier": 1, "gifted": 1, "lucky": 1},
    },
    "mother": {
        "campaigns/<campaign>/characters/": {
            "name": "X",
            "build": {
                "abilities": {"accuracy": 2},
                "liabilities": ["slow", "roll"],
                "assets": ["roll"],
                "terms": {},
            },
        },
        "characters/<character>/purchases/": {
            "kind": "weapon",
            "base": "pistol",
            "quantity": 1,
            "spoiled": False,
        },
        "sessions/<session>/awards/": {"kind": "defeat", "enemy": "drone", "count": 1, "xp": 1},
        "sessions/<session>/end/": {"add": [{"kind": "xp", "amount": 1}]},
        "rules/mother/odds/": {
            "area": 4,
            "distance": 1,
            "size": "small",
            "shot": "burst",
            "accuracy": 1,
        },
    },
}


@pytest.mark.slow
@pytest.mark.stricter_on_postgres
def test_no_api_route_breaks_on_junk(game):
    gm = Visitor(game.gm)
    options = {key: value or 1 for key, value in game.campaign.options.items() if value != []}
    bodies = [("POST", route, body) for route, body in SOUND[game.key].items()]
    bodies.append(("PATCH", "campaigns/<campaign>/", {"name": "X", "options": options}))
    bodies.append(
        ("PUT", "campaigns/<campaign>/market/", {"is_open": True, "percent": 5, "hidden": ["X"]})
    )
    for method, route, body in bodies:
        url = address(API + route, game.ids)
        assert gm.send(method, url, body).status_code < 300, route
        for sent in spoiled(body):
            assert gm.send(method, url, sent).status_code < 500
