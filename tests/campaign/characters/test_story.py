from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.table import browser_of, fresh, loot, purse, said, xp


def picture(size=(900, 600), mode="RGB", kind="JPEG", **more):
    Image.new(mode, size).save(file := BytesIO(), kind, **more)
    return file.getvalue()


def upload(table, content):
    sent = {"picture": SimpleUploadedFile("me.jpg", content)}
    return browser_of(table.ann).post(table.url("edit-portrait", table.ace), sent)


def test_two_old_tabs_keep_the_payout_and_the_second_keeps_its_text(table):
    ann, url = browser_of(table.ann), table.url("story", table.ace)
    table.play(loot(1000))
    ann.post(url, {"notes": "first tab", "version": 0})
    conflict = ann.post(url, {"notes": "second tab", "version": 0})
    assert all(text in said(conflict) for text in ("somewhere else", "first tab", "second tab"))
    assert (fresh(table.ace).notes, purse(table.ace), xp(table.ace)) == ("first tab", 1300, 50)
    ann.post(url, conflict.context["form"].data)
    assert fresh(table.ace).notes == "second tab"


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("P", "GIF"), ("LA", "PNG")])
def test_a_portrait_is_reencoded_and_seen_only_by_members(table, client, mode, kind):
    upload(table, picture(mode=mode, kind=kind) + b"hidden payload")
    url = table.url("portrait", table.ace)
    served = browser_of(table.bob).get(url).content
    image = Image.open(BytesIO(served))
    assert (image.format, image.size) == ("WEBP", (512, 512))
    assert b"hidden payload" not in served
    assert browser_of(table.person("stranger")).get(url).status_code == 404
    assert client.get(url).status_code == 302


def test_a_portrait_loses_its_metadata(table):
    exif = Image.Exif()
    exif[0x010E] = "taken at home"
    upload(table, picture(exif=exif))
    assert b"taken at home" not in bytes(fresh(table.ace).portrait.webp)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg onload=alert(1)>", "not a whole JPEG"),
        (lambda: picture()[:700], "not a whole JPEG"),
        (lambda: bytes(8 * 1024 * 1024 + 1), "at most 8 MB"),
        (lambda: picture((8000, 8000), "1", "PNG"), "50 megapixels"),
    ],
)
def test_a_bad_portrait_is_refused_and_the_old_one_stays(table, make, cause):
    upload(table, picture())
    before = fresh(table.ace).portrait_version
    assert cause in said(upload(table, make()))
    assert fresh(table.ace).portrait_version == before != 0
