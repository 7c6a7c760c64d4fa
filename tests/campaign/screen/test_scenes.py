from campaign.journal.services import notes
from campaign.screen.selectors.plan import left_over, scenes_of
from campaign.screen.services import scenes
from campaign.sessions.services import planning
from tests.campaign.journal.pages import read, titles
from tests.table import browser_of


def plan(table, session, *names):
    return [scenes.add(session=session, title=name, by=table.gm) for name in names]


def order(session):
    return "".join(map(str, scenes_of(session)))


def test_a_scene_moves_to_the_place_named_so_a_second_tap_changes_nothing(table):
    session = table.plan()
    *_, c = plan(table, session, "A", "B", "C")
    for _ in range(2):
        browser_of(table.gm).post(table.url("place-scene", session, c, 2))
        assert order(session) == "ACB"
    plan(table, session, "D")
    scenes.place(scene=c, session=session, number=99, by=table.gm)
    assert order(session) == "ABDC"


def test_scenes_that_were_not_played_wait_for_a_later_session(table):
    first = table.open()
    second = table.plan()
    cancelled = table.plan()
    a, b = plan(table, first, "A", "B")
    plan(table, second, "C")
    plan(table, cancelled, "D")
    scenes.mark(scene=a, is_played=True, by=table.gm)
    assert not left_over(second)
    table.end(first)
    planning.cancel(session=cancelled, by=table.gm)
    assert sorted(map(str, left_over(second))) == ["B", "D"]
    scenes.place(scene=b, session=second, by=table.gm)
    assert (order(first), order(second)) == ("A", "CB")


def test_a_deleted_scene_leaves_the_plan(table):
    session = table.plan()
    a, _ = plan(table, session, "A", "B")
    notes.delete(note=a.note, by=table.gm)
    assert order(session) == "B"


def test_only_a_gm_finds_or_reads_a_scene(table):
    session = table.open()
    [scene] = plan(table, session, "Zugzwang")
    assert titles(table.gm, "zugzwang") == {"notes": ["Zugzwang"]}
    assert titles(table.ann, "zugzwang") == {}
    assert "Zugzwang" not in read(table.ann, session.get_absolute_url())
    assert browser_of(table.ann).get(scene.get_absolute_url()).status_code == 404


def test_the_briefing_leads_with_the_whole_plan_formatted_and_linked(table, letter):
    session = table.plan()
    notes.write(title="Overview", body="Rain.", secret=True, session=session, by=table.gm)
    body = f"{'Slowly. ' * 500}**Read** [[The letter]]"
    scenes.add(session=session, title="Docks", body=body, by=table.gm)
    page = read(table.gm, table.url("briefing"))
    assert (page.count("Slowly."), page.count("Rain.")) == (500, 1)
    link = f'<strong>Read</strong> <a href="{letter.get_absolute_url()}"'
    assert page.index("Rain.") < page.index(link) < page.index('class="masonry')


def test_a_scenes_editor_has_a_secret_part_only_if_there_is_text_in_it(table):
    [scene] = plan(table, table.plan(), "A")
    editor = table.url("edit-note", scene.note)
    page = read(table.gm, editor)
    assert ("Edit a scene" in page, "Secret part" in page) == (True, False)
    notes.edit(note=scene.note, gm_part="Xyzzy", by=table.gm)
    assert "Xyzzy</textarea>" in read(table.gm, editor)
