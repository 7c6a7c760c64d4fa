"""Completing names, what else a link reaches, and links outside the journal."""

import pytest

from campaign.characters.services import biography
from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.galaxy.services import charting as galaxy
from campaign.games.machinations.services import bestiary
from campaign.journal import markdown
from campaign.journal.selectors.link_targets import Directory
from campaign.journal.services.notes import edit, write
from rules.machinations.enemies.designs import Design
from tests.campaign.journal.pages import links, read
from tests.table import browser_of, fresh


def offered(table, member, typed):
    answer = browser_of(member).get(table.url("link-names"), {"q": typed})
    return [each["name"] for each in answer.json()["offers"]]


@pytest.fixture
def secrets(table):
    write(title="Søren’s Bar", aliases=["Quiet Sør"], by=table.ann)
    write(title="Sorcerer", secret=True, by=table.gm)
    write(title="Sortie", kind="scene", by=table.gm)
    bestiary.save(plan=Design(kind="goon", name="Sore Loser"), by=table.gm)
    return tracker.prepare(kind=Fight, name="Sorry Brawl", by=table.gm)


def test_names_are_offered_to_those_who_may_know_them(table, secrets):
    assert offered(table, table.ann, "sor") == ["Søren’s Bar", "Quiet Sør"]
    expected = ["Søren’s Bar", "Sorcerer", "Sorry Brawl", "Sore Loser", "Quiet Sør"]
    assert offered(table, table.gm, "SOR")[:5] == expected


def test_a_gm_reaches_enemies_and_fights_in_order_of_mention(table, secrets):
    text = {
        "body": "[[Sorry Brawl]] [[Nobody]] [[sore loser]]",
        "gm_part": "[[Ace]] [[Sorry Brawl]]",
    }
    note = write(title="Plan", by=table.gm, **text)
    fight, enemy, ace = Directory(table.gm).targets_in([note])[note]
    assert (fight, enemy.name, ace) == (secrets, "Sore Loser", table.ace)
    assert links(table.gm, note)["sore loser"].endswith(f"/bestiary/#{enemy.key}")
    assert Directory(table.ann).targets_in([note]) == {note: []}
    secrets.name = "Renamed"
    secrets.save()
    assert links(table.gm, note)["Sorry Brawl"] == secrets.get_absolute_url()


def test_an_alias_links_until_it_is_dropped(table):
    log = write(title="Log", body="[[The Mask]]", by=table.ann)
    vex = write(title="Vex", aliases=["The Mask"], secret=True, by=table.gm)
    assert links(table.gm, log)["The Mask"] == vex.get_absolute_url()
    edit(note=vex, aliases=[], secret=False, by=table.gm)
    assert links(table.ann, log)["The Mask"].startswith(table.url("new-note"))
    assert "Mentioned in" not in read(table.ann, vex.get_absolute_url())


def test_a_link_to_a_heading_leads_to_its_note_unless_that_is_a_title(table):
    log = write(title="Log", body="[[Dock#The crane]] [[Dock #4]]", by=table.ann)
    dock, fourth = (write(title=title, by=table.ann) for title in ("Dock", "Dock #4"))
    assert links(table.ann, log) == {
        "Dock › The crane": f"{dock.get_absolute_url()}#:~:text=The%20crane",
        "Dock #4": fourth.get_absolute_url(),
    }


def test_a_world_and_a_biography_have_links_that_keep_secrets_and_outlast_a_rename(table, world):
    vex = write(title="Vex", by=table.gm)
    zed = write(title="Zed", secret=True, by=table.gm)
    text = "Ruled by [[Vex]] and [[Zed]]."
    galaxy.edit(world=world, changes={"description": text}, by=table.gm)
    galaxy.reveal(world=world, by=table.gm)
    biography.write(character=table.ace, biography=text, notes="", version=0, by=table.ann)
    edit(note=vex, title="Queen Vex", by=table.gm)
    edit(note=zed, title="Zed the Nice", secret=False, by=table.gm)
    for page in (fresh(world), table.ace):
        assert links(table.ann, page)["Vex"] == vex.get_absolute_url()
        assert links(table.ann, page)["Zed"].startswith(table.url("new-note"))
        assert links(table.gm, page)["Zed"] == zed.get_absolute_url()


def test_a_short_text_stays_as_typed_but_for_its_links():
    shown = markdown.links_only("2*3*4 <b>\n[[A|b]] [[C]]", lambda name, words: f"({name}:{words})")
    assert shown == "2*3*4 &lt;b&gt;<br>(A:b) (C:C)"
