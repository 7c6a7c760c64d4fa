"""A person's or a faction's page, and their standing with the crew."""

import pytest
from django.core.exceptions import PermissionDenied

from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.fleet.services import ships
from campaign.galaxy.services import charting
from campaign.journal.services import merging, notes
from campaign.story.services import contacts, favours, jobs, standing, stat_blocks, ties
from rules.errors import Invalid
from rules.fleet.ready_made_ships import STOCK
from tests.campaign.addresses import API, SECRET
from tests.campaign.journal.pages import read, titles
from tests.tab import Tab
from tests.table import Table, api_of, browser_of, fresh, said
from tests.usual import Visit, counted


@pytest.fixture
def vex(table):
    return contacts.add(name="Vex", body="A fence.", by=table.gm)


@pytest.fixture
def hidden_world(table):
    sector = charting.create_sector(
        name="Reach", seed="1", quadrant=True, is_sample=True, by=table.gm
    )
    return sector.worlds.first()


def test_a_person_is_added_with_a_role_a_home_and_a_faction(table, hidden_world):
    guild = contacts.add(name="The Guild", kind="faction", by=table.gm)
    tab = Tab(table.gm, f"{table.url('new-note')}?kind=person")
    details = {"role": "Fence", "world": hidden_world.pk, "faction": guild.pk}
    assert 'value="Fence"' in tab.press("Save", details)  # Refused, for it has no name.
    tab.press("Save", {"title": "Vex"})
    vex = guild.members.get()
    assert (str(vex), vex.role, vex.world) == ("Vex", "Fence", hidden_world)
    for page in (guild, hidden_world):
        assert vex.get_absolute_url() in read(table.gm, page.get_absolute_url())


def test_a_role_is_kept_when_a_new_person_turns_out_to_be_a_faction(table):
    tab = Tab(table.gm, f"{table.url('new-note')}?kind=person")
    tab.press("Save", {"title": "The Guild", "kind": "faction", "role": "Thieves"})
    assert table.campaign.contacts.factions().get().role == "Thieves"
    assert "The Guild" in read(table.ann, table.url("journal"))


def test_an_old_editor_undoes_neither_a_new_role_nor_a_standing(table, vex):
    tab = Tab(table.gm, table.url("edit-note", vex.note))
    contacts.describe(contact=vex, role="Fence", by=table.gm)
    standing.move(contact=vex, steps=2, by=table.gm)
    assert "Saved" in tab.press("Save", {"body": "Tall."})
    assert (fresh(vex).role, fresh(vex).standing) == ("Fence", 2)


def test_nobody_belongs_to_a_person_or_to_themselves(table, vex):
    guild = contacts.add(name="The Guild", kind="faction", by=table.gm)
    for faction in (vex, guild):
        with pytest.raises(Invalid, match="Choose a faction"):
            contacts.describe(contact=guild, faction=faction, by=table.gm)


def test_secrets_change_nothing_that_a_player_receives(table, vex, hidden_world):
    gm = table.gm
    guild = contacts.add(name="The Guild", kind="faction", by=gm)
    ties.add(source=vex, target=table.ace, label="trusts", by=gm)
    ties.add(source=guild, target=table.ace, label="hunts", by=gm)
    table.campaign.notes.update(edited_at="2020-01-01T00:00Z")
    table.campaign.activity.update(at="2020-01-01T00:00Z")
    pages = [each.get_absolute_url() for each in (vex, guild, table.ace, table.campaign)]
    pages += [table.url(name) for name in ("contacts", "relationship-map", "activity")]
    pages.append(table.url("edit-note", vex.note))
    routes = [f"campaigns/{table.campaign.pk}/{each}/" for each in ("contacts", "ties", "favours")]
    routes += [f"contacts/{vex.pk}/", f"contacts/{vex.pk}/standing/"]
    api = api_of(table.bob)

    def everything():
        yield from (read(table.bob, url) for url in pages)
        yield from (api.get(API + route).json() for route in routes)
        yield titles(table.bob, SECRET)

    before = [*everything()]
    cabal = contacts.add(name=SECRET, kind="faction", secret=True, by=gm)
    mole = contacts.add(name="Mole", secret=True, by=gm)
    contacts.describe(contact=vex, faction=cabal, world=hidden_world, by=gm)
    contacts.describe(contact=mole, faction=guild, role=SECRET, by=gm)
    notes.edit(note=vex.note, gm_part=SECRET, by=gm)
    jobs.add(title="Steal it", patron=vex, secret=True, by=gm)
    standing.move(contact=vex, steps=0, reason=SECRET, is_secret=True, by=gm)
    favours.call_in(favour=favours.add(contact=mole, text=SECRET, crew_owes=True, by=gm), by=gm)
    ties.add(source=vex, target=guild, label=SECRET, is_secret=True, by=gm)
    for end in (mole, hidden_world):
        ties.add(source=table.ace, target=end, label=SECRET, by=gm)
    stat_blocks.save(contact=vex, stat_block={"block": "grun-hound"}, by=gm)
    stat_blocks.add_to_fight(contact=vex, fight=tracker.prepare(kind=Fight, name="A", by=gm), by=gm)
    ships.save(name="Wasp", faction="the guild", design=STOCK["wren"].design, by=gm)
    assert [*everything()] == before
    assert "Wasp" in read(gm, guild.get_absolute_url())
    assert sorted(titles(gm, SECRET)["people"]) == ["Mole", "Vex"]


def test_the_standing_keeps_its_reasons_and_a_move_can_be_taken_back(table, vex):
    tab = Tab(table.gm, vex.get_absolute_url())
    tab.press("Move it", {"standing": 3, "reason": "Saved her cat"})
    tab.press("Move it", {"standing": 1, "reason": "Ate her cat"})
    assert [each.steps for each in vex.standing_changes.all()] == [-2, 3]
    assert "Ate her cat" in read(table.ann, vex.get_absolute_url())
    assert "Vex: Devoted" in tab.press("Take back: -2: Ate her cat")
    assert "House rule" in tab.text


def test_what_moved_a_secret_persons_standing_stays_secret_once_they_are_revealed(table):
    spy = contacts.add(name="Spy", secret=True, by=table.gm)
    standing.move(contact=spy, steps=-1, reason=SECRET, by=table.gm)
    notes.reveal(note=spy.note, by=table.gm)
    page = read(table.ann, spy.get_absolute_url())
    assert ("Unfriendly" in page, SECRET in page) == (True, False)


@pytest.mark.parametrize(
    ("start", "faces", "end"),
    [
        (0, "6 6", 2),  # 12 + 3 + 1 - 2 = 14, six over 8
        (0, "3 3", 1),  # 8
        (0, "1 1", 0),  # 4
        (1, "6 6", 2),
        (3, "6 6", 3),
        (-3, "3 3", -2),
    ],
)
def test_influence_moves_the_standing_but_never_to_either_end(table, vex, start, faces, end):
    table.campaign.contacts.update(standing=start)
    table.campaign.members.update(real_dice=True)
    sent = {"skill": 3, "dm": 1, "who": "Ace", "faces": faces}
    browser_of(table.gm).post(table.url("influence", vex), sent)
    vex = fresh(vex)
    assert (vex.standing, vex.thrown[0].label) == (end, "Influence by Ace")
    assert sum(each.steps for each in vex.standing_changes.all()) == end - start


def test_a_meeting_is_recorded_once_for_the_session_in_play(table, vex):
    url = table.url("meet-contact", vex)
    assert "No session is being played" in said(browser_of(table.gm).post(url))
    session = table.open()
    for _ in range(2):
        browser_of(table.gm).post(url)
    assert read(table.ann, vex.get_absolute_url()).count(session.get_absolute_url()) == 1
    Tab(table.gm, vex.get_absolute_url()).press("Remove: A Heist")
    assert not vex.appearances.exists()


def test_a_player_cannot_be_rid_of_a_debt_by_deleting_or_refiling_their_note(table):
    shark = contacts.add(name="Shark", by=table.ann)
    favours.add(contact=shark, text="A loan", crew_owes=True, by=table.gm)
    with pytest.raises(PermissionDenied, match="has dealings"):
        notes.delete(note=shark.note, by=table.ann)
    with pytest.raises(PermissionDenied, match="has dealings"):
        notes.edit(note=shark.note, kind="place", by=table.ann)


def test_merging_moves_all_that_hangs_on_the_secret_one(table, vex):
    gm = table.gm
    session = table.open()
    twin = contacts.add(name="Vex", secret=True, by=gm)
    contacts.describe(contact=twin, role="Spy", by=gm)
    job = jobs.add(title="Steal it", patron=twin, by=gm)
    favours.add(contact=twin, text="A lift", by=gm)
    ties.add(source=twin, target=vex, label="is", by=gm)
    ties.add(source=table.ace, target=twin, label="fears", by=gm)
    for each, steps in ((vex, 1), (twin, -3)):
        standing.move(contact=each, steps=steps, by=gm)
        each.appearances.create(session=session)
    merging.merge(secret=twin.note, by=gm)
    vex = fresh(vex)
    assert (vex.role, vex.standing, fresh(job).patron) == ("Spy", -2, vex)
    rows = (vex.favours, vex.standing_changes, vex.appearances)
    assert [each.count() for each in rows] == [1, 2, 1]
    assert table.campaign.ties.get().target.contact == vex


def test_a_faction_of_the_fleet_is_one_secret_contact_even_after_a_rename(table):
    def build(name, faction):
        ships.save(name=name, faction=faction, design=STOCK["wren"].design, by=table.gm)

    build("Ours", "")
    build("Wasp", "Pirates")
    pirates = table.campaign.contacts.get()
    assert (str(pirates), pirates.is_faction, pirates.note.secret) == ("Pirates", True, True)
    notes.edit(note=pirates.note, title="The Red Hand", by=table.gm)
    build("Gnat", "pirates")
    build("Moth", "The Red Hand")
    page = read(table.gm, table.campaign.contacts.get().get_absolute_url())
    assert [name in page for name in ("Ours", "Wasp", "Gnat", "Moth")] == [False, True, True, True]


def test_the_addresses_of_saved_npcs_lead_to_their_pages(table, vex):
    old = f"{table.url('encounters')}contacts/"
    gm = browser_of(table.gm)
    assert gm.get(f"{old}{vex.pk}/").url == vex.get_absolute_url()
    assert gm.get(f"{old}{vex.pk}/edit/").url == table.url("edit-note", vex.note)
    editor = gm.get(f"{old}new/?role=Belter", follow=True).context
    assert (editor["details"]["role"].value(), editor["form"]["secret"].value()) == ("Belter", "on")


@pytest.mark.parametrize("game", ["machinations", "nameless", "mother"])
def test_more_contacts_cost_no_more_queries(db, game):
    table = Table(game)
    gm = table.gm
    guild = contacts.add(name="The Guild", kind="faction", by=gm)
    session = table.open()

    def add(name):
        who = contacts.add(name=name, by=gm)
        crewmate = table.recruit(f"Friend of {name}")
        contacts.describe(contact=who, faction=guild, by=gm)
        for each in (who, guild):
            standing.move(contact=each, steps=-1, reason="Rude", by=gm)
            owed = favours.add(contact=each, text="A lift", character=crewmate, by=gm)
            favours.call_in(favour=owed, by=gm)
            ties.add(source=each, target=crewmate, label="hates", by=gm)
            jobs.add(title=f"{name} for {each}", patron=each, by=gm)
        guild.appearances.create(session=session)

    paths = [table.url(name) for name in ("contacts", "relationship-map", "new-tie")]
    paths += [guild.get_absolute_url(), f"{table.url('search')}?q=rude"]
    paths += [f"{API}campaigns/{gm.campaign_id}/{of}/" for of in ("contacts", "ties", "favours")]
    client = browser_of(gm)
    add("Ada")
    few = {path: counted(client, Visit(path))[1] for path in paths}
    add("Bo")
    add("Cy")
    assert {path: counted(client, Visit(path))[1] for path in paths} == few
