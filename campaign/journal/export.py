"""Notes, with their history, links and pictures, in an export."""

from io import BytesIO

from campaign.core.export import checks
from campaign.core.export.sections import Section, add_sections
from campaign.crews.models import Campaign
from campaign.journal import markdown
from campaign.journal.models import Link, Note, Picture, PictureUse, Revision
from campaign.journal.services.pictures import LONGEST_SIDE
from rules.errors import Invalid


def register() -> None:
    """Add this app's models to every export and import."""
    aliases = {"aliases": checks.of_type(list[str])}
    add_sections(
        Section(
            "notes",
            Note,
            "id kind title body gm_part secret session done author editor edited_at",
            optional="deleted_at is_locked portrait aliases vault_path vault_digest",
            field_checks=aliases,
            row_checker=checks.each_row(_check_note),
        ),
        Section(
            "note_revisions",
            Revision,
            "id note key title aliases body gm_part portrait secret is_public strand editor at",
            via="note__campaign",
            is_new=True,
            field_checks=aliases | {"key": _check_key},
        ),
        Section(
            "links",
            Link,
            "id source name in_gm_part note character world item",
            optional="fateship fight battle",
            via="source__campaign",
        ),
        Section(
            "pictures",
            Picture,
            "id name webp uploader",
            left_out="uploaded_at",
            is_new=True,
            field_checks={"name": _check_picture_name, "webp": check_picture},
        ),
        Section(
            "picture_uses",
            PictureUse,
            "id note picture is_public",
            via="note__campaign",
            is_new=True,
        ),
    )


def _check_note(note: Note) -> None:
    checks.require(note.secret or not note.is_scene, "A scene is always secret.")


def _check_key(key: str, campaign: Campaign) -> None:
    checks.require(key.isascii() and key.isalnum(), "It must be letters and digits.")


def _check_picture_name(name: str, campaign: Campaign) -> None:
    checks.require(markdown.pictures(f"[[{name}]]") == {name}, "That is not a picture’s name.")


def check_picture(webp: bytes, campaign: Campaign) -> None:
    """Refuse anything but a WebP of a size that an upload could have."""
    from PIL import Image  # Here, to keep an idle server small.

    try:
        with Image.open(BytesIO(webp), formats=["WEBP"]) as image:
            checks.require(max(image.size) <= LONGEST_SIDE, "That picture is too large.")
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise Invalid("That is not a WebP picture.") from None
