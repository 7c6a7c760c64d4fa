import pytest

from campaign.characters.services import revisions as characters
from campaign.dashboard.services.campaign_setup import configure
from campaign.games.nameless.selectors.sheets import build_with_advance
from campaign.games.nameless.services import growth
from tests.table import BUILDS, api_of, browser_of, fresh, purse, said, xp

BASICS = {"name": "Zed", "state": "solid", **BUILDS["nameless"]["qualities"]}


class Builder:
    def __init__(self, table, person, *route):
        self.browser = browser_of(person)
        self.url = table.url(*route)
        self.presses = 0

    def press(self, **sent):
        return said(self.browser.post(self.url, sent))

    def add(self, key, **options):
        return self.press(confirm=key, **{f"pick-{name}": value for name, value in options.items()})

    def save(self):
        self.presses += 1
        return self.press(once=f"{id(self)}-{self.presses}")


@pytest.fixture
def new(table):
    builder = Builder(table, table.ann, "nameless:builder")
    builder.press(**BASICS, tab="hoses")
    return builder


@pytest.fixture
def develop(table):
    table.play()
    return Builder(table, table.ann, "nameless:builder", table.ace)


def test_a_draft_survives_a_reload_and_is_saved_as_one_revision(table, new):
    new.press(add="odd")
    new.press(add="armor")
    new.press(add="armor")
    assert "Armor +2" in new.browser.get(new.url).text
    assert "Zed has joined" in new.save()
    zed = table.ann.characters.last()
    assert (xp(zed), purse(zed), zed.revisions.count()) == (20 + 3 + 8 - 10, 300, 1)
    assert "Armor +2" not in new.browser.get(new.url).text


def test_an_overspent_draft_is_refused_and_kept(table, new):
    new.press(add="magic")
    assert "2 DP too many" in new.save()
    new.press(add="illiterate")
    assert "Zed has joined" in new.save()


def test_a_pick_that_cannot_be_made_is_refused_at_once(new):
    new.press(add="pouch")
    assert "only once" in new.press(add="pouch")
    assert "Zed has joined" in new.save()


def test_a_companion_takes_the_next_picks_and_goes_with_them(table, new):
    qualities = dict.fromkeys(
        ["power", "nimbleness", "perception", "intellect", "charm", "focus"], 1
    )
    dog = {"subject": "Rex", "tier": "animal", **qualities}
    new.press(tab="endowments")
    assert "Share 9 points" in new.add("companion", **dog, contempt=1)
    new.add("companion", **dog, contempt=5)
    assert "Rex › Armor +1" in new.press(add="armor")
    assert "Rex" not in new.press(drop="0")


def test_bans_bind_and_required_picks_come_ready(table):
    configure(
        options={"banned": ["armor"], "required": ["lucky"], "required_are_free": True}, by=table.gm
    )
    builder = Builder(table, table.ann, "nameless:builder")
    builder.press(**BASICS, add="armor")
    assert "banned" in builder.save()
    builder.press(drop="1")
    builder.save()
    zed = table.ann.characters.last()
    assert (zed.sheet.has("lucky"), xp(zed)) == (True, 23)


def test_new_budgets_reach_newcomers_only(table):
    table.play(attending=[table.ace])
    assert configure(options={"development_points": 30}, by=table.gm) == {}
    assert (xp(table.ace), xp(table.bolt)) == (23 + 5, 33)
    assert list(configure(options={"quality_points": 10}, by=table.gm)) == [table.bolt]


def test_spending_between_sessions_shows_on_the_statement(table, develop):
    develop.press(add="power")
    develop.add("quick-cash", points=2)
    assert "Took Power +1, Quick Cash +2" in develop.save()
    assert (xp(table.ace), purse(table.ace)) == (28 - 4 - 2, 500)
    assert "Took Power +1" in develop.browser.get(table.ace.xp.get_absolute_url()).text
    develop.press(add="magic")
    assert "3 DP short" in develop.save()


def test_a_hose_in_play_waits_for_the_gm_and_is_bought_off_later(table, develop):
    develop.press(add="unlucky")
    develop.press(add="magic")
    assert "with the GM" in develop.save()
    assert xp(table.ace) == 28
    grant = table.url("nameless:grant", table.campaign.player_requests.get())
    assert "Granted" in said(browser_of(table.gm).post(grant))
    assert xp(table.ace) == 28 + 16 - 25
    develop.press(tab="hoses")
    develop.press(repay="0")
    develop.save()
    assert (xp(table.ace), fresh(table.ace).sheet.has("unlucky")) == (3, False)


def test_a_player_cannot_give_themselves_a_gift_or_repeat_an_approved_hose(table):
    table.play()
    growth.develop(character=table.ace, picks=[{"key": "unlucky"}], by=table.gm)
    for pick in ({"key": "unlucky"}, {"key": "magic", "free": True}):
        sent = {"build": build_with_advance(fresh(table.ace), [pick])}
        refused = api_of(table.ann).patch(f"/api/v1/characters/{table.ace.pk}/", sent)
        assert "approval" in refused.json()["build"][0]


def test_a_stale_draft_is_refused_once_and_keeps_its_picks(table, develop):
    develop.press(add="shoot")
    growth.develop(character=table.ace, picks=[{"key": "brawl", "free": True}], by=table.gm)
    assert "changed while you were editing" in develop.save()
    assert "Took Shoot +1" in develop.save()


def test_cash_follows_the_build_until_the_first_session(table):
    ace = table.ace
    stronger = {"picks": [{"key": "power"}]}
    characters.revise(character=ace, build=ace.build | stronger, by=table.ann)
    assert purse(ace) == 400
    table.play()
    growth.develop(character=ace, picks=[{"key": "power"}], by=table.ann)
    assert purse(ace) == 400


def test_quick_cash_comes_and_goes_with_its_points_even_after_play(table):
    ace = table.ace
    cash = {"picks": [{"key": "quick-cash", "points": 10}]}
    characters.revise(character=ace, build=ace.build | cash, by=table.ann)
    table.play()
    assert (xp(ace), purse(ace)) == (18, 1300)
    characters.roll_back(revision=ace.revisions.get(number=1), reason="No", by=table.gm)
    assert (xp(ace), purse(ace)) == (28, 300)


def test_before_any_play_spending_dp_is_still_creation(table):
    builder = Builder(table, table.ann, "nameless:develop", table.ace)
    builder.press(add="nimbleness")
    builder.save()
    assert (fresh(table.ace).sheet.me.value("brawl"), purse(table.ace)) == (4, 400)


def test_one_who_keeps_the_old_terms_can_still_develop(table):
    assert len(configure(options={"required": ["affiliation"]}, by=table.gm)) == 2
    growth.develop(character=table.ace, picks=[{"key": "shoot"}], by=table.ann)
    assert xp(table.ace) == 21


def test_the_gm_takes_something_away_with_negative_points(table):
    table.play()
    growth.develop(character=table.ace, picks=[{"key": "flight", "tier": "mental"}], by=table.gm)
    builder = Builder(table, table.gm, "nameless:develop", table.ace)
    builder.add("flight", tier="winged", points=-1)
    builder.save()
    assert (fresh(table.ace).sheet.has("flight"), xp(table.ace)) == (False, 23)


def test_a_draft_follows_its_member_to_another_browser_and_nobody_else(table, new):
    new.press(add="odd")
    assert "Remove Odd" in browser_of(table.ann).get(new.url).text
    assert "Remove Odd" not in browser_of(table.bob).get(new.url).text
    new.press(**{"start-over": ""})
    assert not table.ann.drafts.exists()


def test_a_refused_save_keeps_what_was_typed_with_it(table, new):
    assert "needs a name" in new.press(**BASICS | {"name": "", "hobby": "Darts"}, once="first")
    assert table.ann.drafts.get().build["hobby"] == "Darts"


def test_a_creation_and_an_advance_are_two_drafts_of_one_character(table):
    table.play()
    Builder(table, table.gm, "nameless:develop", table.ace).press(add="shoot")
    Builder(table, table.gm, "nameless:creation", table.ace).press(add="guile")
    last_picks = {each.is_advance: each.build["picks"][-1] for each in table.gm.drafts.all()}
    assert last_picks == {True: {"key": "shoot"}, False: {"key": "guile"}}
