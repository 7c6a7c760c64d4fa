"""Where a site keeps its data. The settings use this, so it must not import Django's models."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from campaign.hosting import secret_key

DATABASE = "shoreleave.sqlite3"
EMPTY_DATABASE_BYTES = 4096
"""The size in bytes of a SQLite file with no tables."""
CHECKOUT = Path(__file__).resolve().parents[2]


def find() -> Path:
    """Return the data folder, which may not exist yet. `docs/hosting.md` lists the order."""
    if named := os.environ.get("SHORELEAVE_DATA_DIR"):
        return Path(named).expanduser().resolve()
    if _holds_a_site(Path("data")):
        return Path("data").resolve()
    if _is_checkout():
        return CHECKOUT / "data"
    if not _location_file().exists():
        return _location_file().parent
    folder = Path(_location_file().read_text("utf-8").strip())
    if not _holds_a_site(folder):
        raise ImproperlyConfigured(
            f"The site's data was in {folder}, and is not there now. Put it back, or correct or "
            f"delete {_location_file()}."
        )
    return folder


def prepare() -> None:
    """Make the data folder, check that it takes writes, and let other folders find it."""
    folder = find()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot write to {folder}: {error.strerror}.") from None
    is_found_elsewhere = os.environ.get("SHORELEAVE_DATA_DIR") or _is_checkout()
    if not (is_found_elsewhere or folder == _location_file().parent):
        _record_location(folder)


def _is_checkout() -> bool:
    """Return whether the code runs from a source checkout, not from an installed package."""
    return (CHECKOUT / "manage.py").exists()


def _holds_a_site(folder: Path) -> bool:
    """Return whether a site has already kept its data in this folder."""
    if os.environ.get("DATABASE_URL"):
        return os.path.exists(folder / secret_key.FILE_NAME)
    files = (folder / DATABASE, folder / f"{DATABASE}-wal")
    return any(
        os.path.exists(file) and file.stat().st_size > EMPTY_DATABASE_BYTES for file in files
    )


def _location_file() -> Path:
    """Return the file that names an installed site's folder, if that is not the usual one."""
    return user_data_path("shoreleave", appauthor=False) / "location"


def _record_location(folder: Path) -> None:
    """Write the folder's path in the location file, unless another site is found that way."""
    usual = _location_file().parent
    if _location_file().exists() or _holds_a_site(usual):
        return
    # An account with no home of its own cannot keep one, and is still served from its folder.
    with suppress(OSError):
        usual.mkdir(mode=0o700, parents=True, exist_ok=True)
        _location_file().write_text(str(folder), "utf-8")
