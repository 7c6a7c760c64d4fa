from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image
from pillow_heif import from_pillow, register_heif_opener

from tests.campaign.pictures import picture
from tests.table import browser_of, fresh, loot, purse, said, xp


def upload(table, content):
    sent = {"picture": SimpleUploadedFile("me.jpg", content)}
    return browser_of(table.ann).post(table.url("edit-portrait", table.ace), sent)


def test_two_old_tabs_keep_the_payout_and_the_second_keeps_its_text(table):
    ann = browser_of(table.ann)
    url = table.url("story", table.ace)
    table.play(loot(1000))
    page = {"version": 0, "player": table.ann.pk}
    ann.post(url, page | {"notes": "first tab"})
    conflict = ann.post(url, page | {"notes": "second tab"})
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
        (lambda: bytes(24 * 1024 * 1024 + 1), "at most 24 MB"),
        (lambda: picture((7000, 7000), "1", "PNG"), "25 megapixels"),
        (lambda: picture((2700, 2700), "RGB", "WEBP", method=0), "7 megapixels"),
    ],
)
def test_a_bad_portrait_is_refused_and_the_old_one_stays(table, make, cause):
    upload(table, picture())
    before = fresh(table.ace).portrait_version
    assert cause in said(upload(table, make()))
    assert fresh(table.ace).portrait_version == before != 0


def shown(table):
    return Image.open(BytesIO(bytes(fresh(table.ace).portrait.webp))).convert("L")


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG"])
def test_a_photo_taken_upright_stands_upright_and_loses_its_place(table, kind):
    """Orientation 6 says that the stored picture's left edge is its top."""
    register_heif_opener()
    on_its_side = Image.new("RGB", (96, 64))
    exif = Image.Exif()
    file = BytesIO()
    on_its_side.paste("white", (0, 0, 48, 64))
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "at home"
    on_its_side.save(file, kind, exif=exif.tobytes())
    assert b"at home" in file.getvalue()
    upload(table, file.getvalue())
    corners = [(50, 50), (460, 50), (50, 460), (460, 460)]
    assert [shown(table).getpixel(each) > 128 for each in corners] == [True, True, False, False]
    assert not shown(table).getexif()


def test_a_large_heic_keeps_its_shape(table):
    """Of 3,072 by 2,048 pixels, the square begins at 512, so an edge at 1,024 is a quarter in."""
    photo = Image.new("RGB", (3072, 2048))
    file = BytesIO()
    photo.paste("white", (0, 0, 1024, 1024))
    from_pillow(photo).save(file, quality=10, enc_params={"preset": "ultrafast"})
    upload(table, file.getvalue())
    points = [(120, 248), (136, 248), (120, 264)]
    assert [shown(table).getpixel(each) > 128 for each in points] == [True, False, False]


def test_a_16_bit_grey_keeps_its_shade(table):
    Image.new("I;16", (64, 64), 0x4000).save(file := BytesIO(), "PNG")
    upload(table, file.getvalue())
    assert shown(table).getpixel((256, 256)) == pytest.approx(0x40, abs=2)


@pytest.mark.parametrize(
    "exif",
    [
        b"Exif\0\0not a TIFF header",
        b"Exif\0\0II*\0\x08",
        # An orientation, and a resolution that is text where it should be a fraction.
        b"Exif\0\0II*\0\x08\0\0\0\x02\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0"
        b"\x1a\x01\x02\0\x04\0\0\0abc\0\0\0\0\0",
    ],
)
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_damaged_exif_does_not_spoil_a_picture(table, kind, exif):
    upload(table, picture(kind=kind, exif=exif))
    assert shown(table).size == (512, 512)


def test_a_photo_from_a_50_megapixel_phone_is_taken(table):
    upload(table, picture((8160, 6144), "L") + bytes(15_000_000))
    assert shown(table).size == (512, 512)


def test_a_picture_is_refused_if_it_would_unpack_past_the_memory_cap(table):
    """A progressive JPEG is held whole: 36 million pixels, of 3 colours and 2 bytes, is 216 MB."""
    heavy = picture((6000, 6000), progressive=True, subsampling=0)
    assert "too large to open" in said(upload(table, heavy))
