"""Opening a zipped vault within limits."""

import unicodedata
import zlib
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from campaign.core import names
from campaign.core.limits import MB
from rules.errors import Invalid

MOST_BYTES = 30 * MB
MOST_ENTRIES = 20_000
MOST_TEXT = 10 * MB
MOST_UNPACKED = 100 * MB
LONGEST_PATH = 1_000
NOTES = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".heif")
JUNK = {"__MACOSX", "Thumbs.db", "desktop.ini"}
ENTRY_MARK = b"PK\x01\x02"
DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class Vault:
    """The files in a zip by path, without hidden ones or a folder that wraps them all."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MOST_BYTES:
            raise Invalid(f"A vault can be at most {MOST_BYTES // MB} MB, zipped.")
        if data.count(ENTRY_MARK) > MOST_ENTRIES:  # Listing them would be the costly part.
            raise Invalid(f"A vault can have at most {MOST_ENTRIES:,} files and folders.")
        self.zip = _open(data)
        listed = {path: entry for entry in self.zip.infolist() if (path := _path_of(entry))}
        tops = {path.parts[0] if path.parent.parts else "" for path in listed}
        self.wrapper = tops.pop() if len(tops) == 1 else ""
        in_order = sorted(listed, key=lambda path: (len(path.parts), path))
        self.entries = {path.relative_to(self.wrapper): listed[path] for path in in_order}
        self.notes = [path for path in self.entries if path.suffix.lower() in NOTES]
        self.pictures = [path for path in self.entries if path.suffix.lower() in PICTURES]
        if not self.notes:
            raise Invalid("That zip has no notes in it. Zip the folder that has your .md files.")
        self._require_readable(self.notes, MOST_TEXT, "notes")
        self._require_readable(self.pictures, MOST_UNPACKED, "pictures")

    def read(self, path: PurePosixPath) -> bytes:
        """Return a file, unpacking no more than the size that the zip declares for it."""
        try:
            with self.zip.open(self.entries[path]) as file:
                return file.read(self.entries[path].file_size + 1)
        except DAMAGE:
            raise Invalid(f"The zip is damaged at {path}. Zip the vault again.") from None

    def _require_readable(self, paths: list[PurePosixPath], most: int, what: str) -> None:
        """Refuse files that are too large in all, encrypted, or packed in a way with no bound."""
        entries = [self.entries[path] for path in paths]
        if sum(each.file_size for each in entries) > most:
            raise Invalid(f"A vault’s {what} can come to at most {most // MB} MB, unzipped.")
        for each in entries:
            if each.flag_bits & 1 or each.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Invalid("Zip the vault again with no password, and ordinary compression.")


def _open(data: bytes) -> ZipFile:
    """Open a zip. A Mac writes its names in UTF-8 without saying so."""
    try:
        try:
            return ZipFile(BytesIO(data), metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return ZipFile(BytesIO(data))
    except DAMAGE:
        raise Invalid("That is not a whole zip file. Zip the vault’s folder again.") from None


def _path_of(entry: ZipInfo) -> PurePosixPath | None:
    """Return an entry's path, or None for a folder, a hidden file or what a system adds."""
    name = unicodedata.normalize("NFC", entry.filename).replace("\\", "/")
    parts = [part for part in name.split("/") if part not in ("", ".", "..")]
    if not parts or name.endswith("/") or any(each[0] == "." or each in JUNK for each in parts):
        return None
    if len(name) > LONGEST_PATH or names.fault_in(name):
        raise Invalid(f"Rename the file {name[:60]!r}: its path is too long, or unreadable.")
    return PurePosixPath(*parts)
