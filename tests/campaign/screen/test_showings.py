from django.utils import timezone

from campaign.journal.models import Picture
from campaign.journal.services import notes
from campaign.screen.services import scenes, showings
from campaign.sessions.selectors import story
from campaign.story.services import contacts, jobs, layers
from tests.campaign.journal.pages import read
from tests.table import browser_of, fresh, gp, said


def poll(table, member, has=""):
    return browser_of(member).get(table.url("unseen"), {"has": has})


def test_what_is_shown_reaches_each_player_until_they_close_it(table, letter):
    session = table.open()
    assert poll(table, table.ann).status_code == 204
    shown = showings.show(thing=letter, by=table.gm)
    page = poll(table, table.ann).text
    assert ("<strong>alone</strong>" in page, "forged" in page) == (True, False)
    assert poll(table, table.ann, shown.pk).status_code == 204
    browser_of(table.ann).post(table.url("unseen"), {"has": f"{shown.pk} x"})
    assert [poll(table, each).status_code for each in (table.ann, table.bob)] == [204, 200]
    for url in (table.url("journal"), session.get_absolute_url()):
        assert "The letter" in read(table.ann, url)


def test_taking_back_makes_a_secret_one_again_even_after_a_second_showing(table, letter, world):
    table.open()
    for thing in (letter, world):
        showings.show(thing=thing, by=table.gm)
        shown = showings.show(thing=thing, by=table.gm)
        assert browser_of(table.ann).get(thing.get_absolute_url()).status_code == 200
        browser_of(table.gm).post(table.url("take-back-showing", shown))
        assert browser_of(table.ann).get(thing.get_absolute_url()).status_code == 404
        assert poll(table, table.ann, 1).text.strip() == ""
    assert not table.campaign.showings.exists()


def test_taking_back_says_when_a_secret_note_has_taken_the_title(table, letter):
    shown = showings.show(thing=letter, by=table.gm)
    notes.write(title="The letter", secret=True, by=table.gm)
    answer = browser_of(table.gm).post(table.url("take-back-showing", shown))
    assert "Rename one of them first." in said(answer)


def test_a_removed_member_is_shown_nothing(table, letter):
    showings.show(thing=letter, by=table.gm)
    table.campaign.members.filter(pk=table.bob.pk).update(removed_at=timezone.now())
    assert poll(table, table.bob).status_code == 404


def test_taking_back_leaves_public_what_was_public(table):
    note = notes.write(title="Log", by=table.ann)
    showings.take_back(showing=showings.show(thing=note, by=table.gm), by=table.gm)
    assert not fresh(note).secret


def test_a_note_that_is_hidden_or_deleted_since_is_shown_nowhere(table, letter):
    session = table.open()
    other = notes.write(title="The map", by=table.gm)
    for note in (letter, other):
        showings.show(thing=note, by=table.gm)
    notes.edit(note=letter, secret=True, by=table.gm)
    notes.delete(note=other, by=table.gm)
    assert poll(table, table.ann).status_code == 204
    assert "Shown at" not in read(table.ann, session.get_absolute_url())
    assert story.current(session) == ""


def test_a_world_and_a_job_are_shown_without_their_secrets(table, world):
    job = jobs.add(title="Haul", reward=gp(900), secret=True, by=table.gm)
    known, _ = (layers.add(job=job, text=text, by=table.gm) for text in ("It hums.", "It bites."))
    layers.reveal(layer=known, by=table.gm)
    for thing in (world, job.note):
        showings.show(thing=thing, by=table.gm)
    page = poll(table, table.ann).text
    found = [text for text in ("Kess", "An egg", "900 gp", "It hums", "It bites") if text in page]
    assert found == ["Kess", "900 gp", "It hums"]


def test_the_recap_tells_of_a_person_as_met_and_of_a_handout_as_seen(table, letter):
    session = table.open()
    vane = contacts.add(name="Mr Vane", secret=True, by=table.gm)
    met, seen = (showings.show(thing=note, by=table.gm) for note in (vane.note, letter))
    table.end(session)
    meeting, look = fresh(session).story.split("\n\n")
    assert ("[[Mr Vane]]" in meeting, look) == (True, "[[The letter]] came to light.")
    for showing in (met, seen):
        showings.take_back(showing=showing, by=table.gm)
    assert fresh(session).story == ""


def test_a_scene_cannot_be_shown(table):
    scene = notes.write(title="Ambush", kind="scene", session=table.plan(), by=table.gm)
    answer = browser_of(table.gm).post(table.url("show-note", scene), follow=True)
    assert ("A scene is always secret." in said(answer), fresh(scene).secret) == (True, True)


def test_a_picture_in_a_scene_is_shown_without_the_scene(table):
    name = table.campaign.pictures.create(
        name=Picture.new_name(), webp=b"x", uploader=table.gm
    ).name
    scenes.add(session=table.open(), title="The traitor", body=f"![[{name}]]", by=table.gm)
    stem = name.removesuffix(".webp")
    assert table.url("show-picture", stem) in read(table.gm, table.url("screen"))
    ann = browser_of(table.ann)
    assert ann.get(table.url("picture", stem)).status_code == 404
    for _ in range(2):
        browser_of(table.gm).post(table.url("show-picture", stem))
    page = poll(table, table.ann).text
    assert (page.count("<img"), "Picture 1" in page, "traitor" in page) == (1, True, False)
    assert ann.get(table.url("picture", stem)).status_code == 200
    showings.take_back(showing=table.campaign.showings.get(), by=table.gm)
    assert ann.get(table.url("picture", stem)).status_code == 404


def test_showing_a_secret_note_that_has_a_public_twin_offers_to_merge_them(table, letter):
    notes.write(title="the letter", by=table.ann)
    answer = browser_of(table.gm).post(table.url("show-note", letter))
    assert (answer.url, fresh(letter).secret) == (table.url("merge-note", letter), True)
