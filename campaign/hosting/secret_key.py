import os
from contextlib import suppress
from pathlib import Path
from secrets import token_urlsafe
from tempfile import NamedTemporaryFile


def kept_in(folder: Path) -> str:
    """The site's secret key, made on first use. Processes that start together get the same one."""
    path = folder / "secret-key"
    if not path.exists():
        with NamedTemporaryFile("w", dir=folder) as new, suppress(FileExistsError):
            new.write(token_urlsafe(50))
            new.flush()
            os.link(new.name, path)
    return path.read_text()
