"""A secret note that meets a public one of the same title."""

import pytest

from campaign.journal.models import Note, Picture
from campaign.journal.services import merging, notes
from campaign.journal.services.notes import edit, write
from rules.errors import Conflict, Invalid
from tests.campaign.addresses import API, SECRET
from tests.campaign.journal.pages import links, read
from tests.campaign.journal.test_history import bodies
from tests.campaign.journal.test_pictures import uploaded, viewers
from tests.tab import Tab
from tests.table import api_of, browser_of, fresh


def test_a_merge_loses_nothing_and_tells_no_more_than_its_preview(table):
    faces = [uploaded(table.gm), uploaded(table.ann)]
    spoiler = uploaded(table.gm)
    draft = f"{SECRET} ![[{spoiler}]]"
    secret = write(title="Zed", kind="person", body=draft, secret=True, by=table.gm)
    plan = write(title="Plan", body="[[Zed]]", secret=True, by=table.gm)
    final = {"body": "Knows [[Ace]].", "gm_part": "A spy.", "aliases": ["Z"], "portrait": faces[0]}
    edit(note=secret, by=table.gm, **final)
    table.campaign.contacts.update(standing=2)
    public = write(title="zed", body="Tall.", portrait=faces[1], by=table.ann)
    with pytest.raises(Invalid, match="To merge the two"):
        notes.reveal(note=secret, by=table.gm)

    preview = browser_of(table.gm).post(table.url("reveal-note", secret)).url
    assert Tab(table.gm, preview).press("Merge and reveal") == "Merged and revealed."
    public = fresh(public)
    assert public.body == f"Tall.\n\nKnows [[Ace]].\n\n![[{faces[0]}]]"
    assert (public.gm_part, public.aliases, public.portrait) == ("A spy.", ["Z"], faces[1])
    assert (public.kind, public.contact.standing) == ("person", 2)
    assert list(Note.objects.all()) == [plan, public]
    assert links(table.gm, plan)["Zed"] == public.get_absolute_url()
    assert bodies(table.ann, public) == [public.body, "Tall."]
    assert bodies(table.gm, public) == [public.body, "Tall.", "Knows [[Ace]].", draft]
    assert SECRET not in read(table.ann, table.url("note-history", public))
    assert [viewers(table, faces[0]), viewers(table, spoiler)] == ["gm ann bob", "gm"]
    assert Picture.objects.count() == 3


def test_a_merge_is_held_to_its_preview(table):
    secret = write(title="Zed", body="Kind.", secret=True, by=table.gm)
    write(title="Zed", by=table.ann)
    preview = Tab(table.gm, table.url("merge-note", secret))
    edit(note=secret, body=SECRET, by=table.gm)
    assert "nothing was merged" in preview.press("Merge and reveal")


@pytest.mark.parametrize(
    ("theirs", "why"), [({"kind": "job"}, "cannot be merged"), ({"body": "x" * 20_000}, "over")]
)
def test_what_cannot_be_merged_is_refused(table, theirs, why):
    secret = write(title="Zed", kind="person", body="Kind.", secret=True, by=table.gm)
    write(title="Zed", by=table.ann, **theirs)
    assert why in read(table.gm, table.url("merge-note", secret))
    with pytest.raises(Conflict, match=why):
        merging.merge(secret=secret, by=table.gm)


def test_the_api_merges_only_when_asked(table):
    secret = write(title="Zed", kind="job", body="Two.", secret=True, by=table.gm)
    public = write(title="Zed", kind="job", body="One.", by=table.ann)
    url = f"{API}notes/{secret.pk}/reveal/"
    assert api_of(table.gm).post(url, {}).status_code == 400
    merged = api_of(table.gm).post(url, {"merge": True}).json()
    assert (merged["id"], merged["body"]) == (public.pk, "One.\n\nTwo.")
