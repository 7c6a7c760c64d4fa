"""Obsidian vaults, in and out."""

from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.journal.models import Note, Picture
from campaign.journal.services import notes, pictures
from campaign.journal.services.notes import edit, write
from tests.campaign.addresses import API, SECRET
from tests.campaign.journal.pages import links, read
from tests.campaign.journal.test_history import bodies
from tests.campaign.journal.test_pictures import viewers
from tests.campaign.pictures import picture
from tests.table import api_of, browser_of, fresh

VEX = """---
aliases:
  - The Mask
  - no
status: alive
---
Runs [[Places/Dock.md|the dock]]. See [[Dock#Cranes]]. %%She is a spy.%%

> [!warning] Armed

`[[Places/Dock.md]] %% code %%` ![[Syndicate]] [job](../Jobs/Big%20Heist.md) ^a1b2c3
"""
VAULT = {
    "NPCs/Vex.md": VEX,
    "Places/Dock.md": "# Cranes\n[[The Mask]] [[Index]]",
    "Places/Index.md": "Of places.",
    "Index.md": "[[Places/Index]] [[Index]] [[Not/Written.md]]",
    "Jobs/Big Heist.md": "Steal it.",
    "Misc/Syndicate.md": "---\ntype: Faction\n---\nEverywhere.",
    ".obsidian/app.json": "{}",
    ".trash/Old.md": "Gone.",
    "rules.pdf": "%PDF",
}


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(data := BytesIO(), "w", method) as vault:
        for path, content in files.items():
            vault.writestr(path, content)
    return data.getvalue()


def send(table, files, query=""):
    url = f"{API}campaigns/{table.campaign.pk}/notes/import/{query}"
    data = files if isinstance(files, bytes) else zipped(files)
    return api_of(table.gm).post(url, data, content_type="application/zip")


def journal():
    return {note.title: note for note in Note.objects.kept()}


def exported(table, member):
    url = f"{API}campaigns/{table.campaign.pk}/notes/export/"
    return api_of(member).get(url, headers={"Accept": "application/zip"}).content


SAVED = {
    "clean": VAULT,
    "on a Mac": {f"My Vault/{path}": text for path, text in VAULT.items()}
    | {"__MACOSX/My Vault/._Index.md": b"\0\5", "My Vault/.DS_Store": b"\0"},
    "on Windows": {
        path.replace("/", "\\"): "\ufeff" + text.replace("\n", "\r\n")
        for path, text in VAULT.items()
    },
}


@pytest.mark.parametrize("mark", ["[!secret]", "[!GM]-", "[!dm-note]+", "[!spoilers]"])
def test_a_callout_that_is_marked_secret_goes_to_the_secret_part(table, mark):
    send(table, {"Vex.md": f"A fence.\n\n> {mark} Truth\n> A spy.\n\n> [!gmail] Hers"})
    vex = journal()["Vex"]
    assert vex.body.split() == ["A", "fence.", ">", "**Hers**"]
    assert vex.gm_part == "> **Truth**\n> A spy."


@pytest.mark.parametrize("how", SAVED)
def test_a_vault_arrives_secret_and_linked_however_it_was_saved(table, how):
    answer = send(table, SAVED[how])
    assert (answer.status_code, list(answer.json()["skipped"])) == (201, ["rules.pdf"])
    got = journal()
    assert {title: note.kind for title, note in got.items() if note.secret} == {
        **{"Vex": "person", "Dock": "place", "Index (Places)": "place", "Index": "session"},
        **{"Big Heist": "job", "Syndicate": "faction"},
    }
    vex = got["Vex"]
    assert vex.body == (
        "Runs [[Dock|the dock]]. See [[Dock#Cranes]]. \n\n> **Armed**\n\n"
        "`[[Places/Dock.md]] %% code %%` [[Syndicate]] [[Big Heist|job]]"
    )
    assert (vex.aliases, vex.gm_part) == (["The Mask", "no"], "status: alive\n\nShe is a spy.")
    assert got["Index"].body == "[[Index (Places)|Index]] [[Index]] [[Written]]"
    assert links(table.gm, got["Dock"]) == {
        "The Mask": vex.get_absolute_url(),
        "Index": got["Index (Places)"].get_absolute_url(),
    }
    assert "Dock" in read(table.gm, vex.get_absolute_url()).partition("Mentioned in")[2]
    assert (table.campaign.contacts.count(), table.campaign.jobs.count()) == (2, 1)


def test_a_preview_saves_nothing(table):
    files = VAULT | {"Map.md": "![[map.png]]", "map.png": picture()}
    assert len(send(table, files, "?preview=true").json()["notes"]) == 7
    sent = {"vault": SimpleUploadedFile("vault.zip", zipped(files))}
    page = browser_of(table.gm).post(
        table.url("import-vault"), sent, headers={"HX-Request": "true"}
    )
    assert "7 notes and 1 picture" in page.text
    assert (Note.objects.count(), Picture.objects.count()) == (0, 0)


def test_importing_again_adds_nothing_and_a_changed_file_is_a_new_version(table):
    send(table, VAULT)
    edit(note=journal()["Vex"], title="Vexa", secret=False, by=table.gm)
    assert send(table, SAVED["on a Mac"]).json()["notes"] == []
    send(table, VAULT | {"Jobs/Big Heist.md": "Return it."})
    assert len(journal()) == 6
    assert bodies(table.gm, journal()["Big Heist"]) == ["Return it.", "Steal it."]


def test_a_title_that_is_taken_overwrites_nothing(table):
    write(title="Vex", body="Mine.", secret=True, by=table.gm)
    write(title="Zed", body="Theirs.", by=table.ann)
    send(table, {"Vex.md": "New.", "Zed.md": "[[Vex]]"})
    assert list(Note.objects.values_list("title", "body", "secret"))[1:] == [
        ("Zed", "Theirs.", False),
        ("Vex (2)", "New.", True),
        ("Zed", "[[Vex (2)|Vex]]", True),
    ]


def test_pictures_come_in_secret_and_a_missing_or_broken_one_is_named(table):
    text = "![[Map 1.PNG|300]] ![A map](art/map%201.png) ![[gone.png]] ![[bad.jpg]]"
    files = {"Map.md": text, "art/map 1.png": picture(), "bad.jpg": "no", "spare.png": picture()}
    answer = send(table, files).json()
    stored = Picture.objects.get()
    assert journal()["Map"].body == (
        f"![[{stored}]] ![[{stored}|A map]] (missing picture: gone.png) (unreadable picture)"
    )
    assert set(answer["skipped"]) == {"bad.jpg", "spare.png"}
    assert viewers(table, stored) == "gm"


@pytest.mark.parametrize(
    "pieces", [[f"Paragraph {n}." * 40 for n in range(90)], [f"[[N{n}]]" for n in range(450)]]
)
def test_a_note_that_is_too_long_arrives_whole_in_parts(table, pieces):
    send(table, {"Saga.md": "\n\n".join(["An earlier draft.", *pieces])})
    send(table, {"Saga.md": "\n\n".join(pieces)})
    parts = list(Note.objects.order_by("vault_path"))
    told = [each for note in parts for each in note.body.split("\n\n")]
    assert [each for each in told if not each.startswith("Continued in")] == pieces
    assert "Continued in [[Saga (part 2)]]." in told
    assert all(len(note.body) <= 20_000 and note.links.count() <= 200 for note in parts)


@pytest.mark.parametrize(
    ("text", "body", "gm_part", "aliases"),
    [
        ("---\nAlias: A, B\n---\nHi", "Hi", "", ["A", "B"]),
        ('---\naliases: ["A, B"]\ntitle: C\n---\nHi', "Hi", "", ["A, B", "C"]),
        ("---\na: [b\n---\nHi", "Hi", "a: [b", []),
        ("---\nJust words\n---\nHi", "---\nJust words\n---\nHi", "", []),
        ("Hi <!-- one --> %% never closed", "Hi", "one\n\nnever closed", []),
        ("| [[A/B\\|c]] |", "| [[B\\|c]] |", "", []),
    ],
)
def test_files_as_people_type_them(table, text, body, gm_part, aliases):
    send(table, {"Note.MD": text})
    assert Note.objects.values_list("body", "gm_part", "aliases").get() == (body, gm_part, aliases)


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16", "utf-16-le"])
def test_a_file_in_another_encoding_is_left_out_with_the_cause(table, encoding):
    answer = send(table, {"A.md": "Łódź".encode(encoding) + b"\0\0", "B.md": "Łódź"}).json()
    assert "UTF-8" in answer["skipped"]["A.md"]
    assert Note.objects.get().body == "Łódź"


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: b"", "not a whole zip"),
        (lambda: zipped(VAULT)[:-30], "not a whole zip"),
        (lambda: zipped({"a.txt": "x"}), "no notes"),
        (lambda: zipped({"a.md": bytes(11 * 2**20)}), "at most 10 MB"),
        (lambda: zipped({"a.md": "x"}, ZIP_BZIP2), "ordinary compression"),
        (lambda: zipped({f"{n}.md": "" for n in range(1001)}), "at most 1,000"),
        (lambda: zipped({f".git/{n}": "" for n in range(20_001)}), "at most 20,000"),
        (lambda: zipped({"a.md": "Hello"}, 0).replace(b"Hello", b"Jello"), "damaged at a.md"),
    ],
)
def test_a_bad_zip_is_refused_whole(table, make, why):
    answer = send(table, make())
    assert (answer.status_code, why in answer.text) == (400, True)
    assert not Note.objects.exists()


@pytest.fixture
def written(table):
    shown, hidden = (pictures.upload(file=BytesIO(picture()), by=table.gm) for _ in range(2))
    who = write(title="Who: Vex?", kind="person", aliases=["V"], portrait=shown, by=table.gm)
    body = "[[Who: Vex?]] is 100%% <!-- sure -->\n\n```\nnever closed"
    write(title="Log", kind="job", done=True, body=body, gm_part=f"{SECRET} %%\n```", by=table.gm)
    write(title=SECRET, body=f"![[{hidden}]]", secret=True, by=table.gm)
    notes.delete(note=write(title="Binned", by=table.gm), by=table.gm)
    return fresh(who)


def test_a_players_export_holds_only_what_they_may_read(table, written):
    vault = ZipFile(BytesIO(exported(table, table.ann)))
    assert vault.namelist() == ["People/Who Vex.md", "Jobs/Log.md", f"Pictures/{written.portrait}"]
    assert b"[[Who Vex|Who: Vex?]]" in vault.read("Jobs/Log.md")
    assert not any(SECRET.encode() in vault.read(name) for name in vault.namelist())


def test_a_gms_export_comes_back_the_same(table, written):
    def contents():
        rows = Note.objects.kept().exclude(title=SECRET).order_by("title")
        return list(rows.values_list("title", "kind", "aliases", "body", "gm_part", "done"))

    before = contents()
    data = exported(table, table.gm)
    assert send(table, data).json()["notes"] == []
    Note.objects.all().delete()
    Picture.objects.all().delete()
    send(table, data)
    assert contents() == before
    got = journal()
    assert {got[SECRET].body[3:-2], got["Who: Vex?"].portrait.name} == set(
        Picture.objects.values_list("name", flat=True)
    )
