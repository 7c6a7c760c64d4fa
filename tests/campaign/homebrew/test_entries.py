"""Adding, changing, hiding and proposing homebrew. Ace has 8 hit points and saves of 5."""

import pytest
from django.db import transaction

from campaign.characters.services import health
from campaign.characters.services import revisions as characters
from campaign.homebrew.services import editions, entries
from rules.errors import Conflict, Invalid
from tests.campaign.addresses import API
from tests.campaign.homebrew.inventing import invent
from tests.tab import Tab
from tests.table import KILLER, Table, api_of, browser_of, fresh, said, xp_each


def give(table, own, character=None, by=None):
    character = character or table.ace
    build = fresh(character).build | {"traits": {own.key: 1}}
    characters.revise(character=character, build=build, by=by or table.gm)


def charm(character):
    return fresh(character).sheet.as_json()["saves"]["charm"]["value"]


def page(member, url, **query):
    return said(browser_of(member).get(url, query, follow=True))


def test_the_api_answers_with_a_key_that_a_build_can_use(table):
    home = f"{API}campaigns/{table.campaign.pk}/"
    sent = {"kind": "Trait", "name": "Moon-Touched", "effects": "+2 charm"}
    own = api_of(table.gm).post(f"{home}homebrew/", sent).json()
    build = KILLER | {"traits": {own["key"]: 1}}
    made = api_of(table.ann).post(f"{home}characters/", {"name": "Zed", "build": build})
    assert made.json()["sheet"]["saves"]["charm"]["value"] == 7
    listed = api_of(table.bob).get(f"{home}rules/traits/").json()[-1]
    assert (listed["name"], listed["homebrew"], listed["facts"]) == (
        sent["name"],
        True,
        ["+2 Charm"],
    )


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"kind": "spell"}, "kind"),
        ({"effects": "+2 Chram"}, "effects"),
        ({"slots": 9}, "slots"),
        ({"colour": "red"}, "colour"),
        ({"copy_of": "nothing"}, "copy_of"),
        ({"name": " taken "}, "name"),
    ],
)
def test_the_api_refuses_by_field_and_keeps_nothing(table, sent, field):
    invent(table, "trait", "Taken")
    url = f"{API}campaigns/{table.campaign.pk}/homebrew/"
    answer = api_of(table.gm).post(url, {"kind": "trait", "name": "X"} | sent)
    assert (answer.status_code, [*answer.json()]) == (400, [field])
    assert table.campaign.own_entries.count() == 1


def test_every_kinds_form_opens_and_a_copy_saves_as_it_is(table):
    for kind, shape in table.campaign.rules.homebrew_kinds.items():
        assert "Add it" in Tab(table.gm, table.url("new-own-entry", kind)).buttons
        for original in list(table.campaign.rules.catalogues[shape.catalogues[0]])[:1]:
            tab = Tab(table.gm, f"{table.url('new-own-entry', kind)}?copy={original.key}")
            typed = {"name": "Mine", "summary": "went home."}
            assert tab.press("Add it", typed) == "Added Mine.", kind


def test_the_form_previews_on_a_sheet_and_keeps_what_is_refused(table):
    tab = Tab(table.gm, table.url("new-own-entry", "trait"))
    shown = tab.preview("Add it", {"effects": "+2 Charm", "wearer": table.bolt.pk})
    assert "On Bolt’s sheet" in shown
    assert '<th scope="row">Charm</th><td>5</td><td><b>7</b></td>' in shown
    refused = tab.press("Add it", {"name": "Odd", "effects": "+2 Chram", "is_secret": "on"})
    assert "Did you mean" in refused
    assert not table.campaign.own_entries.exists()
    assert tab.press("Add it", {"effects": "+2 Charm"}) == "Added Odd."
    assert table.campaign.own_entries.get().is_secret


def test_a_change_first_shows_whose_sheets_it_changes(table):
    own = invent(table, "trait", "Odd", effects="+2 Charm")
    give(table, own)
    tab = Tab(table.gm, table.url("edit-own-entry", own))
    shown = tab.press("Save", {"effects": "+3 Charm", "slots": 6})
    assert ("<h3>Ace</h3>" in shown, "<h3>Bolt</h3>" in shown) == (True, False)
    assert charm(table.ace) == 7
    give(table, own, table.bolt)
    assert "<h3>Bolt</h3>" in tab.press("Save", {"slots": 1})
    assert tab.press("Save") == "Saved Odd."
    assert (charm(table.ace), charm(table.bolt)) == (8, 8)
    assert "changed Ace’s sheet" in table.ann.notices.first().text


def test_an_old_tab_is_told_of_a_change_and_then_saves_only_its_own(table):
    own = invent(table, "trait", "Odd")
    old = Tab(table.gm, table.url("edit-own-entry", own))
    entries.edit(entry=own, changes={"summary": "Newer"}, by=table.gm)
    assert "has changed since" in old.press("Save", {"name": "Even"})
    assert fresh(own).details["summary"] == "Newer"
    assert old.press("Save") == "Saved Even."
    assert fresh(own).details["summary"] == "Newer"


def test_a_change_knocks_nobody_out(table):
    own = invent(table, "trait", "Huge", effects="+20 Hit Points")
    give(table, own)
    health.change_pools(character=table.ace, changes={"hit-points": -25}, by=table.gm)
    entries.edit(entry=own, changes={"effects": ""}, by=table.gm)
    assert fresh(table.ace).health.current == 1


def test_one_in_use_is_retired_and_never_lost(table):
    own = invent(table, "trait", "Odd", effects="+2 Charm")
    give(table, own, by=table.ann)
    entries.set_offer(entry=own, is_retired=True, by=table.gm)
    assert charm(table.ace) == 7
    with pytest.raises(Invalid, match="not on offer"):
        give(table, own, table.bolt, by=table.bob)
    characters.revise(character=table.ace, build=table.ace.build | {"race": "Moth"}, by=table.ann)
    assert "Odd" in page(table.ann, table.url("machinations:builder", table.ace, "race"))
    assert "Odd" not in page(table.bob, table.url("machinations:builder", table.bolt, "race"))
    characters.revise(character=table.ace, build=KILLER, by=table.gm)
    with pytest.raises(Conflict, match="Retire it instead"):  # An old revision has it.
        entries.delete(entry=own, by=table.gm)
    unused = invent(table, "trait", "Spare")
    entries.delete(entry=unused, by=table.gm)
    assert unused.key not in fresh(table.campaign).rules.catalogues["traits"]


def test_a_renamed_skill_is_still_given_and_cannot_be_deleted_from_under_a_trait(table):
    skill = invent(table, "skill", "Glaring")
    trait = invent(table, "trait", "Odd", effects="+2 glaring")
    entries.edit(entry=skill, changes={"name": "Staring"}, by=table.gm)
    assert api_of(table.gm).get(f"{API}homebrew/{trait.pk}/").json()["effects"] == "+2 Staring"
    with pytest.raises(Conflict, match="in use"):
        entries.delete(entry=skill, by=table.gm)
    with pytest.raises(Invalid, match="in use, so this cannot change"):
        entries.edit(entry=skill, changes={"has_subjects": True}, by=table.gm)
    with pytest.raises(Invalid, match="Odd would give away Staring"):
        entries.set_offer(entry=skill, is_secret=True, by=table.gm)


def test_a_ware_in_the_shop_cannot_name_a_secret(table):
    skill = invent(table, "skill", "Glaring", is_secret=True)
    wares = f"{API}campaigns/{table.campaign.pk}/wares/"
    monocle = {"name": "Monocle", "price": "5", "effects": "+1 Glaring"}
    refused = api_of(table.gm).post(wares, monocle)
    assert "Monocle would give away Glaring" in refused.text
    assert "Glaring" not in page(table.ann, table.url("shop"), q="monocle")

    entries.set_offer(entry=skill, is_secret=False, by=table.gm)
    assert api_of(table.gm).post(wares, monocle).status_code == 201
    assert "+1 Glaring" in page(table.ann, table.url("shop"), q="monocle")
    with pytest.raises(Invalid, match="Monocle would give away Glaring"):
        entries.set_offer(entry=skill, is_secret=True, by=table.gm)


def test_a_secret_shows_only_to_the_gm_and_on_whoever_has_it(table):
    own = invent(table, "trait", "Xyzzy", effects="+2 Charm", is_secret=True)

    def places(member):
        urls = [table.url(*route) for route in (["homebrew"], ["activity"], ["search"])]
        urls += [table.url("machinations:builder", table.bolt, "race"), own.get_absolute_url()]
        return ["Xyzzy" in page(member, url, q="xyzz") for url in urls]

    assert places(table.gm) == [True, False, True, True, True]
    assert places(table.bob) == [False] * 5
    assert api_of(table.bob).get(f"{API}homebrew/{own.pk}/").status_code == 404
    give(table, own)
    assert "Xyzzy" in page(table.ann, table.ace.get_absolute_url())
    assert places(table.bob) == [False] * 5
    Tab(table.gm, own.get_absolute_url()).press("Reveal")
    assert places(table.bob) == [True] * 5


def test_a_proposal_counts_only_once_the_gm_accepts_what_was_shown(table):
    mine = Tab(table.ann, table.url("new-own-entry", "trait"))
    assert mine.press("Send it to the GM", {"name": "Odd", "effects": "+1 Charm"}).startswith(
        "Sent"
    )
    own = table.campaign.own_entries.get()
    assert table.gm.notices.first().text == "ann proposes a race trait: Odd."
    assert "Odd" not in page(table.bob, table.url("homebrew"))
    with pytest.raises(Invalid, match="no trait"):
        give(table, own, by=table.ann)
    Tab(table.gm, own.get_absolute_url()).press("Send it back", {"reason": "Too dull"})
    assert table.ann.notices.first().text == "gm sent Odd back: Too dull"
    entries.edit(entry=own, changes={"effects": "+2 Charm"}, by=table.ann)
    review = Tab(table.gm, own.get_absolute_url())
    entries.edit(entry=own, changes={"effects": "+9 Charm"}, by=table.ann)
    assert "has changed since" in review.press("Accept it")
    review.press("Accept it")
    give(table, own, by=table.ann)
    assert charm(table.ace) == 14
    assert api_of(table.ann).patch(f"{API}homebrew/{own.pk}/", {"slots": 0}).status_code == 403


def test_hiding_from_an_old_tab_undoes_nothing_and_leaves_something(table):
    old = Tab(table.gm, table.url("hide-entries", "classes"))
    editions.hide(catalogue="classes", hidden=["killer"], shown=[], by=table.gm)
    assert "at least one" in old.press("Save", {"hidden": ["expert", "psion", "scholar"]})
    old.press("Save", {"hidden": ["psion"]})
    offered = fresh(table.campaign).rules.catalogues["classes"]
    assert [each.key for each in offered] == ["expert", "scholar"]
    assert "Killer" in page(table.ann, table.ace.get_absolute_url())


def test_one_campaigns_entries_are_in_no_other_nor_left_by_a_roll_back(table):
    other = Table(prefix="other-")
    invent(other, "trait", "Theirs")
    own = invent(table, "trait", "Ours")
    with transaction.atomic():
        invent(table, "trait", "Undone")
        assert "Undone" in [each.name for each in table.campaign.rules.catalogues["traits"]]
        transaction.set_rollback(True)
    invent(table, "trait", "Later")
    for whose, names in ((table, ["Later", "Ours"]), (other, ["Theirs"])):
        traits = fresh(whose.campaign).rules.catalogues["traits"]
        assert [each.name for each in traits if each.is_homebrew] == names
    with pytest.raises(Invalid, match="no trait"):
        give(other, own)


def test_an_edit_keeps_a_retired_skill_that_it_names_and_shows_no_key(table):
    skill = invent(table, "skill", "Guns, Big")
    trait = invent(table, "trait", "Gunner", effects="+1 guns, big")
    entries.set_offer(entry=skill, is_retired=True, by=table.gm)
    tab = Tab(table.gm, table.url("edit-own-entry", trait))
    assert "+1 Guns, Big</textarea>" in tab.text
    assert tab.press("Save", {"effects": "+1 Guns, Big\r\n+2 Charm"}) == "Saved Gunner."
    assert fresh(trait).details["effects"] == f"+1 {skill.key}\n+2 Charm"


def test_a_class_that_gains_hit_dice_and_powers_leaves_its_players_able_to_go_on(table):
    own = invent(table, "class", "Corsair", levels="XP,HP\n0,9\n500,9")
    zed = table.recruit("Zed", table.ann, **{"class": own.key, "hit_rolls": []})
    table.play(xp_each(250), attending=[zed])
    tab = Tab(table.gm, table.url("edit-own-entry", own))
    shown = tab.press("Save", {"levels": "XP,HP,Powers\n0,d10,1\n100,d10,1"})
    assert "Level after the next payout</th><td>1</td><td><b>3</b>" in shown
    assert "Hit Points</th><td>9</td><td><b>6</b>" in shown
    assert tab.press("Save") == "Saved Corsair."
    characters.revise(character=zed, build=zed.build, by=table.ann)
    assert (len(zed.build["hit_rolls"]), bool(zed.build["witch_mark"])) == (1, True)
