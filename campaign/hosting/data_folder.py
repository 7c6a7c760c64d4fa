"""Where a site keeps its data. The settings use this, so it must not import Django's models."""

import os
from contextlib import suppress
from pathlib import Path
from secrets import token_urlsafe
from tempfile import TemporaryFile

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from campaign.hosting import secret_key

DATABASE = "shoreleave.sqlite3"
EMPTY_DATABASE = 4096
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
    if not _signpost().exists():
        return _signpost().parent
    folder = Path(_signpost().read_text("utf-8").strip())
    if not _holds_a_site(folder):
        raise ImproperlyConfigured(
            f"The site's data was in {folder}, and is not there now. Put it back, or correct or "
            f"delete {_signpost()}."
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
    if not (is_found_elsewhere or folder == _signpost().parent):
        _leave_signpost(folder)


def secret_key_in(folder: Path) -> str:
    """Return the site's secret key. With no folder there is no site, and any key will do."""
    if not folder.is_dir():
        return token_urlsafe(50)
    try:
        return secret_key.kept_in(folder)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep a key in {folder}: {error.strerror}.") from None


def _is_checkout() -> bool:
    return (CHECKOUT / "manage.py").exists()


def _holds_a_site(folder: Path) -> bool:
    if os.environ.get("DATABASE_URL"):
        return os.path.exists(folder / "secret-key")
    files = (folder / DATABASE, folder / f"{DATABASE}-wal")
    return any(os.path.exists(file) and file.stat().st_size > EMPTY_DATABASE for file in files)


def _signpost() -> Path:
    """The file that names an installed site's folder, if that is not the usual one."""
    return user_data_path("shoreleave", appauthor=False) / "location"


def _leave_signpost(folder: Path) -> None:
    usual = _signpost().parent
    if _signpost().exists() or _holds_a_site(usual):
        return
    # An account with no home of its own cannot keep one, and is still served from its folder.
    with suppress(OSError):
        usual.mkdir(mode=0o700, parents=True, exist_ok=True)
        _signpost().write_text(str(folder), "utf-8")
