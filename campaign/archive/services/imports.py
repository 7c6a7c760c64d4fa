"""An import's life: the upload is stored, one process works on it, and the leftovers go."""

import logging
import shutil
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from typing import IO

from django.conf import settings
from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from filelock import FileLock, Timeout

from campaign.archive.importing.inserting import import_campaign
from campaign.archive.models import Import, ImportState
from campaign.archive.services.erasing import erase
from campaign.core.background import run_command
from campaign.core.limits import MB, MOST_EXPORT_MEGABYTES
from campaign.core.time_limit import time_limit
from campaign.crews.models import UsedKey, new_code
from campaign.dashboard.services.campaign_setup import require_room_for
from campaign.players.models import Player
from rules.errors import Conflict, Fault, Invalid

logger = logging.getLogger(__name__)

SMALL = MB // 2
"""A file of up to this size takes a moment, and is imported inside its request."""
MOST_AT_ONCE = 5
MOST_TRIES = 3
LONGEST_SECONDS = 60 * 60
BROKE = "The import broke off, and nothing was kept. The server’s log has the details."


def accept(*, file: IO[bytes], user: Player, key: str = "") -> Import:
    """Store an upload for importing. The same key and file again give the same import."""
    key = sha256((key or new_code()).encode()).hexdigest()
    user.imports.filter(key=key, state=ImportState.FAILED).delete()
    job = Import(user=user, key=key, upload=new_code())
    try:
        _store(file, job)
        with transaction.atomic():
            job.save()
            require_room_for(user)
            if user.imports.filter(state=ImportState.WORKING).count() > MOST_AT_ONCE:
                raise Conflict(f"You can have at most {MOST_AT_ONCE} imports under way.")
    except IntegrityError:
        job.file.unlink()
        first = user.imports.get(key=key)
        if first.digest != job.digest:
            raise Conflict(UsedKey.REUSED) from None
        return first
    except BaseException:
        job.file.unlink(missing_ok=True)
        raise
    return job


def finish(job: Import) -> None:
    """Do the import and wait for it."""
    with _lock(job, "waiting"):
        _finish(job)


def finish_waiting() -> None:
    """Take up, one at a time, each import that nobody waits for, or whose process was killed."""
    for job in Import.objects.filter(state=ImportState.WORKING):
        workers = FileLock(settings.DATA_DIR / "imports.lock", timeout=0)
        with suppress(Timeout, Import.DoesNotExist), workers, _lock(job, "waiting", timeout=0):
            _finish(job)


def _finish(job: Import) -> None:
    """Run an import and wait. A large one gets a process of its own, if that could see its row."""
    job.refresh_from_db()
    if job.size <= SMALL or connection.in_atomic_block:
        run(job)
    elif job.state == ImportState.WORKING:
        run_command("run_import", str(job.pk))
        job.refresh_from_db()


def raise_if_failed(job: Import) -> None:
    """If the import failed, delete its record and raise `Invalid` with its faults."""
    if job.state == ImportState.FAILED:
        job.delete()
        raise Invalid(*(Fault(*each) for each in job.faults))


def run(job: Import) -> None:
    """Do the import in this process, unless another has done it by the time that its turn comes."""
    with _lock(job, "working"):
        job.refresh_from_db()
        if job.state != ImportState.WORKING:
            return
        job.tries += 1
        job.percent = 0
        job.save()
        _erase_partial(job)
        if faults := _try_import(job):
            _erase_partial(job)
            job.state = ImportState.FAILED
            job.faults = faults
            job.save()
        job.file.unlink(missing_ok=True)


def forget_old() -> None:
    """Delete finished imports that nobody will ask about, and files that none is using."""
    now = timezone.now()
    Import.objects.filter(state=ImportState.FAILED, at__lt=now - timedelta(days=7)).delete()
    Import.objects.filter(state=ImportState.DONE, at__lt=now - UsedKey.KEPT_FOR).delete()
    if Import.objects.filter(state=ImportState.WORKING).exists():
        return
    for leftover in Import.folder().glob("*"):
        if now.timestamp() - leftover.stat().st_mtime < LONGEST_SECONDS:
            continue  # It may be an upload that is still arriving.
        if leftover.is_dir():
            shutil.rmtree(leftover)
        else:
            leftover.unlink()


def _store(file: IO[bytes], job: Import) -> None:
    """Copy an upload into the imports folder, and note its size and digest on the job."""
    job.folder().mkdir(mode=0o700, exist_ok=True)
    digest = sha256()
    with job.file.open("wb") as copy:
        while chunk := file.read(MB):
            job.size += len(chunk)
            if job.size > MOST_EXPORT_MEGABYTES * MB:
                raise Invalid(f"An export can be at most {MOST_EXPORT_MEGABYTES} MB.")
            digest.update(chunk)
            copy.write(chunk)
    job.digest = digest.hexdigest()


def _lock(job: Import, purpose: str, timeout: float = -1) -> FileLock:
    """Return a file lock for this import. The operating system frees it when its process dies."""
    job.folder().mkdir(mode=0o700, exist_ok=True)  # A restored database may come without it.
    return FileLock(job.file.with_suffix(f".{purpose}"), timeout=timeout)


def _try_import(job: Import) -> list[Fault]:
    """Import the file, and return why that failed, if it did."""
    if job.tries > MOST_TRIES:
        return [Fault("", BROKE)]
    try:
        with time_limit(LONGEST_SECONDS):
            import_campaign(job)
    except Invalid as refusal:
        return list(refusal.faults)
    except Conflict as refusal:
        return [Fault("", str(refusal))]
    except Exception:
        logger.exception("%s broke off.", job)
        return [Fault("", BROKE)]
    return []


def _erase_partial(job: Import) -> None:
    """Erase whatever an earlier or a failed try at this import inserted."""
    job.refresh_from_db()
    if job.campaign:
        erase(job.campaign)
        job.campaign = None
