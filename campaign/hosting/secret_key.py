"""The site's secret key, which is a file in its data folder."""

import os
from contextlib import suppress
from pathlib import Path
from secrets import token_urlsafe
from tempfile import NamedTemporaryFile

from django.core.exceptions import ImproperlyConfigured

FILE_NAME = "secret-key"


def read_or_create(folder: Path) -> str:
    """Return the key in the data folder, making it on first use.

    With no folder there is no site, and any key will do.
    """
    if not folder.is_dir():
        return token_urlsafe(50)
    path = folder / FILE_NAME
    try:
        if not path.exists():
            # A link appears whole or not at all, so processes that start together get one key.
            with NamedTemporaryFile("w", dir=folder) as new, suppress(FileExistsError):
                new.write(token_urlsafe(50))
                new.flush()
                os.link(new.name, path)
        return path.read_text()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep a key in {folder}: {error.strerror}.") from None
