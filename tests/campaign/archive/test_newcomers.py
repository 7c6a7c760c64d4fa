"""Bringing a character over from another campaign. Never edit the format 1 files beside this."""

import json
from io import BytesIO
from pathlib import Path

import pytest

from campaign.archive.character_file import export_character
from campaign.archive.services import newcomers
from campaign.characters.services import biography, health, portraits
from campaign.characters.services import revisions as characters
from campaign.characters.services.changing_player import remove_member
from campaign.homebrew.services import entries
from campaign.market.models import Homebrew
from campaign.market.services import loans
from campaign.market.services.running_the_shop import save_homebrew
from rules.errors import Invalid
from rules.registry import GAMES
from tests.campaign.addresses import API
from tests.campaign.archive.moving import moved
from tests.campaign.homebrew.inventing import invent
from tests.campaign.pictures import picture
from tests.tab import Tab
from tests.table import FIGHTER, Table, api_of, browser_of, fresh, purse, said, xp, xp_each

AS_SHOWN = ("name", "purse", "xp", "level", "counters", "pools", "conditions", "biography")


def first_file(game):
    return json.loads(Path(__file__).with_name(f"format-1-{game}-character.json").read_text())


def send(member, file):
    return api_of(member).post(f"{API}campaigns/{member.campaign_id}/characters/import/", file)


def figures(shown):
    """All that must come through: the totals, the balances, and the gear."""
    gear = [
        [each[k] for k in ("name", "quantity", "value", "equipped")] for each in shown["inventory"]
    ]
    return dict(newcomers.totals_in(shown["sheet"])), [shown[key] for key in AS_SHOWN], gear


@pytest.mark.parametrize("game", GAMES)
def test_a_first_release_file_comes_whole_and_plays_on(db, game):
    table = Table(game)
    file = first_file(game)
    answer = send(table.gm, file)
    assert (answer.status_code, figures(answer.json())) == (201, figures(file["character"]))
    character = table.campaign.characters.last()
    assert character.xp.transfers.filter(reason=f"Brought from {file['campaign']}").exists()
    type(character).objects.filter(pk=character.pk).update(player=table.ann)
    characters.revise(character=character, build=character.build, by=table.ann)
    assert figures(export_character(character=character, by=table.gm)["character"]) == figures(
        answer.json()
    )
    assert table.is_balanced
    assert moved(table.gm).campaign.characters.count() == 3


def test_a_first_release_loan_keeps_what_was_owed(table):
    file = first_file("machinations")
    ship = {"goods": FIGHTER, "name": "Gnat", "value": "2000.00", "paid": "600.00", "loan": 7}
    file["character"]["inventory"][0] |= ship | {"equipped": False}
    send(table.gm, file)
    loan = table.campaign.loans.get()
    assert (loan.remaining, loan.instalment, loan.owed) == (3_400_00, 200_00, 0)


@pytest.fixture
def traveller(table):
    """Another campaign, with the file of an Ace who has homebrew, a wound and a ship on a loan."""
    old = Table(prefix="old-")
    ace = old.ace
    gm = old.gm
    invent(old, "skill", "Glaring")
    invent(old, "trait", "Left behind")
    old.trait = invent(old, "trait", "Odd", effects="+2 Charm, +1 Glaring")
    cursed = invent(old, "condition", "Cursed", effects="-2 Will", is_secret=True)
    characters.revise(character=ace, build=ace.build | {"traits": {old.trait.key: 1}}, by=gm)
    health.add_condition(character=ace, key=cursed.key, label="Cursed", by=gm)
    health.change_pools(character=ace, changes={"hit-points": -3}, by=gm)
    hat = Homebrew(name="Hat", shelf="Hats", price=500, modifiers=[["logic", 1]])
    save_homebrew(wares=[hat], by=gm)
    old.buy(ace, hat.goods)
    old.buy(ace, hat.goods)
    loans.buy_on_loan(buyer=ace, goods=FIGHTER, deposit=300_00, by=gm)
    biography.write(character=ace, biography="Born.", notes="Xyzzy", version=0, by=old.ann)
    old.file = export_character(character=ace, by=old.ann)
    return old


def test_the_gm_sees_it_all_before_it_counts(table, traveller):
    portraits.set_portrait(character=traveller.ace, picture=BytesIO(picture()), by=traveller.ann)
    file = export_character(character=traveller.ace, by=traveller.ann)
    mine = Tab(table.ann, table.url("import-character"))
    mine.press("Send it to the GM", {"file": BytesIO(json.dumps(file).encode())})
    assert browser_of(table.bob).get(mine.url).status_code == 404
    review = Tab(table.gm, table.gm.notices.first().url)
    for shown in ("440 gp", "Fighter/Hopper", "3,700", "Odd", "+2 Charm", "Level 1 Killer"):
        assert shown in review.text
    assert (table.campaign.characters.count(), table.campaign.own_entries.count()) == (2, 0)
    assert review.press("Accept it") == "Ace has joined the crew."
    ace = table.campaign.characters.last()
    assert figures(export_character(character=ace, by=table.ann)["character"]) == figures(
        file["character"]
    )
    assert (ace.player, ace.notes, bytes(ace.portrait.webp)[:4]) == (table.ann, "Xyzzy", b"RIFF")
    assert (table.campaign.loans.get().remaining, table.campaign.ships.count()) == (3_700_00, 1)
    own = {each.name: each.is_secret for each in table.campaign.own_entries.all()}
    assert own == {"Glaring": False, "Odd": False, "Cursed": True}
    assert [each.reason for each in ace.purse.transfers] == ["Brought from Test Flight"]
    table.play(xp_each(2_000), attending=[ace])
    assert (fresh(ace).level, fresh(ace).build["hit_rolls"][0], table.is_balanced) == (2, 8, True)


def test_the_campaigns_own_version_of_an_entry_stands_and_the_review_says_so(table, traveller):
    send(table.gm, traveller.file)
    odd = table.campaign.own_entries.get(key=traveller.trait.key)
    entries.edit(entry=odd, changes={"effects": "+5 Charm"}, by=table.gm)
    waiting = send(table.ann, traveller.file)
    assert (waiting.status_code, send(table.ann, traveller.file).json()) == (202, waiting.json())
    review = said(browser_of(table.gm).get(table.url("newcomer", waiting.json()["id"])))
    assert '<th scope="row">Charm</th><td>7</td><td><b>10</b></td>' in review


def test_one_whose_sender_has_left_joins_with_no_player(table):
    file = export_character(character=table.bolt, by=table.bob)
    waiting = send(table.bob, file).json()
    remove_member(member=table.bob, by=table.gm)
    url = f"{API}newcomers/{waiting['id']}/accept/"
    assert api_of(table.gm).post(url).json()["player"] is None
    assert api_of(table.gm).post(url).status_code == 404
    twin = table.campaign.characters.last()
    assert (purse(twin), xp(twin)) == (750, 0)


def test_a_bad_file_is_refused_with_its_cause_and_place_and_leaves_nothing(table, traveller):
    file = traveller.file
    shown = file["character"]
    for spoilt, why in (
        (file | {"game": "mother"}, "is for Mother"),
        (file | {"homebrew": []}, "character › build: There is no trait"),
        (file | {"character": shown | {"xp": -1}}, "Character › xp: Enter at least 0"),
        (file | {"character": shown | {"level": 101}}, "from 1 to 100"),
        (file | {"character": shown | {"purse": "lots"}}, "character › purse"),
        (
            file | {"character": shown | {"counters": {"yin": 1}}},
            "counters: This game has no “yin”",
        ),
        (file | {"conditions": [{"label": "X", "key": "x"}]}, "conditions › row 1"),
        (
            file | {"items": [file["items"][0] | {"goods": {"kind": "x", "base": "y"}}]},
            "items › row 1",
        ),
        (file | {"portrait": "AAAA"}, "portrait: That is not a whole WebP"),
        ({"format": 1, "members": []}, "a whole campaign"),
    ):
        with pytest.raises(Invalid) as refusal:
            newcomers.send(file=json.dumps(spoilt).encode(), by=table.ann)
        assert why in str(refusal.value)
    left = (table.campaign.own_entries, table.campaign.newcomers, table.campaign.loans)
    assert [rows.count() for rows in left] == [0, 0, 0]


def test_a_companion_keeps_its_hit_dice_and_shows_in_the_history(table):
    build = {"class": "scholar", "class_save": "logic", "hit_rolls": [4]}
    owner = table.recruit("Zed", skills={"trained-animal": 1}, **build)
    file = export_character(character=owner, by=table.gm)
    file["character"]["build"]["companions"]["trained-animal"]["hit_rolls"] = [7]
    arrived = table.campaign.characters.get(pk=send(table.gm, file).json()["id"])
    type(arrived).objects.filter(pk=arrived.pk).update(rolls={"trained-animal die 1 1d8": [2]})
    characters.revise(character=arrived, build=arrived.build, by=table.gm)
    assert arrived.build["companions"]["trained-animal"]["hit_rolls"] == [7]
    assert "Animal" in browser_of(table.gm).get(table.url("revision", arrived, 1)).text
