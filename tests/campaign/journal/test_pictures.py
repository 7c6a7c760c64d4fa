"""A picture is as secret as what holds it."""

from datetime import timedelta
from io import BytesIO
from random import Random

import pillow_heif
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from campaign.crews.models import Role
from campaign.journal.models import Picture
from campaign.journal.services import notes, pictures, revisions
from campaign.journal.services.notes import edit, write
from rules.errors import Conflict, Invalid
from tests.campaign.addresses import API
from tests.campaign.journal.pages import read
from tests.campaign.pictures import picture
from tests.table import api_of, browser_of, fresh


def uploaded(member):
    name = Picture.new_name()
    return member.campaign.pictures.create(name=name, webp=b"webp", uploader=member)


def viewers(table, shown):
    """Who of the GM, Ann and Bob is served it, which must be the same through the API."""
    home = f"campaigns/{table.campaign.pk}"
    seen = []
    for name in ("gm", "ann", "bob"):
        member = getattr(table, name)
        status = browser_of(member).get(f"/{home}/journal/pictures/{shown}").status_code
        assert api_of(member).get(f"{API}{home}/pictures/{shown}").status_code == status
        seen += [name] if status == 200 else []
    return " ".join(seen)


def heic():
    pillow_heif.from_pillow(Image.new("RGB", (400, 300))).save(file := BytesIO())
    return file.getvalue()


def sideways():
    exif = Image.Exif()
    exif[274] = 6
    return picture((3200, 1600), exif=exif)


@pytest.mark.parametrize(
    ("file", "size"),
    [
        (heic, (400, 300)),
        (sideways, (800, 1600)),
        (lambda: picture((8160, 6120)), (1600, 1200)),
        (lambda: picture((5000, 5000), "RGBA", "PNG"), (1600, 1600)),
    ],
    ids=["HEIC", "sideways", "50 megapixels", "the largest PNG"],
)
def test_an_upload_is_whole_upright_and_no_larger_than_the_limit(table, file, size):
    sent = {"picture": SimpleUploadedFile("photo", file())}
    name = browser_of(table.ann).post(table.url("add-picture"), sent).json()["name"]
    assert Image.open(BytesIO(Picture.objects.get(name=name).webp)).size == size


def test_pure_noise_still_fits_a_megabyte(table):
    Image.frombytes("RGB", (1600, 1600), Random(1).randbytes(3 * 1600**2)).save(
        file := BytesIO(), "PNG"
    )
    url = f"{API}campaigns/{table.campaign.pk}/pictures/"
    answer = api_of(table.ann).post(url, file.getvalue(), content_type="image/png")
    assert answer.status_code == 201
    assert len(Picture.objects.get().webp) <= 2**20


def test_what_is_not_a_picture_is_refused(table):
    sent = {"picture": SimpleUploadedFile("map.svg", b"<svg/>")}
    answer = browser_of(table.ann).post(table.url("add-picture"), sent)
    assert (answer.status_code, "not a whole JPEG" in answer.json()["detail"]) == (400, True)


def test_a_picture_follows_the_secrecy_of_its_text(table):
    shown, hidden = (uploaded(table.gm) for _ in range(2))
    assert viewers(table, shown) == "gm"
    text = {"body": f"![[{shown}|A map]]", "gm_part": f"![[{hidden}]]"}
    note = write(title="Map", secret=True, by=table.gm, **text)
    assert viewers(table, shown) == "gm"
    notes.reveal(note=note, by=table.gm)
    assert [viewers(table, shown), viewers(table, hidden)] == ["gm ann bob", "gm"]
    assert f'{shown}" alt="A map"' in read(table.ann, note.get_absolute_url())
    edit(note=note, body="", by=table.ann)
    assert viewers(table, shown) == "gm ann bob"  # It is in the history.
    notes.delete(note=note, by=table.gm)
    assert viewers(table, shown) == "gm"
    notes.erase(ids=[note.pk], by=table.gm)
    assert not Picture.objects.exists()


def test_a_picture_taken_out_before_the_reveal_stays_secret_and_goes_with_its_version(table):
    spoiler = uploaded(table.gm)
    note = write(title="Map", body=f"![[{spoiler}]]", secret=True, by=table.gm)
    edit(note=note, body="Fog.", secret=False, by=table.gm)
    assert viewers(table, spoiler) == "gm"
    revisions.erase(note=note, key="first", by=table.gm)
    assert not Picture.objects.exists()


@pytest.mark.parametrize("spelling", ["![[{}]]", "`[[{}|x]]`"])
def test_naming_a_secret_picture_gains_nothing(table, spelling):
    spoiler = uploaded(table.gm)
    write(title="Map", portrait=spoiler, secret=True, by=table.gm)
    with pytest.raises(Invalid, match="There is no picture called"):
        write(title="Mine", body=spelling.format(spoiler), by=table.ann)
    with pytest.raises(Invalid, match="no such picture"):
        write(title="Mine", portrait=spoiler, by=table.ann)
    assert viewers(table, spoiler) == "gm"


def test_an_upload_is_its_uploaders_alone_and_goes_after_a_week_unless_saved(table):
    forgotten, saved, recent = (uploaded(table.ann) for _ in range(3))
    assert viewers(table, forgotten) == "ann"
    write(title="Map", body=f"![[{saved}]]", by=table.ann)
    Picture.objects.exclude(pk=recent.pk).update(uploaded_at=timezone.now() - timedelta(days=8))
    pictures.forget_unused()
    assert list(Picture.objects.all()) == [saved, recent]


def test_the_gms_pictures_take_no_room_from_players(table, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_MEGABYTES", {Role.GM: 1, Role.PLAYER: 1})
    Picture.objects.filter(pk=uploaded(table.gm).pk).update(webp=bytes(2**20))
    assert pictures.upload(file=BytesIO(picture()), by=table.ann)
    with pytest.raises(Conflict, match="no room"):
        pictures.upload(file=BytesIO(picture()), by=table.gm)


def test_a_portrait_is_served_to_the_notes_readers(table):
    note = write(title="Vex", kind="person", secret=True, by=table.gm)
    url = table.url("note-portrait", note)
    browser_of(table.gm).post(url, {"picture": SimpleUploadedFile("vex.jpg", picture())})
    face = fresh(note).portrait_url
    assert browser_of(table.ann).get(face).status_code == 404
    notes.reveal(note=note, by=table.gm)
    assert face in read(table.ann, note.get_absolute_url())
    assert Image.open(BytesIO(browser_of(table.ann).get(face).content)).size == (512, 512)
    browser_of(table.ann).post(url, {"remove": ""})
    assert notes.restore(note=note, key="first", by=table.gm).portrait is None
