"""Runs inside the site's processes, and obeys files in the data folder.

| The test makes | And then |
|---|---|
| `pause` | The next transaction to write to the ledger stops there while `paused` exists |
| `fail-<id>` | That session's step raises, once it has written to the ledger |
| `hold` | Steps wait before they start |
| `thrice` | Every message is published three times |

`knocked` appears when something wants a campaign's lock during a pause. `finished` lists the tasks
that have run.
"""

import json
import os
import time
from contextlib import suppress

from celery import Task, current_task
from celery.signals import task_postrun, task_prerun
from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created

FOLDER = settings.DATA_DIR
LOCKING = ("BEGIN IMMEDIATE", 'UPDATE "crews_campaign" SET "version"')
publish = Task.apply_async


class Saboteur(AppConfig):
    name = "tests.faults"

    def ready(self):
        connection_created.connect(watch)
        task_prerun.connect(hold)
        task_postrun.connect(note)
        Task.apply_async = publish_thrice


def watch(connection, **kwargs):
    if meddle not in connection.execute_wrappers:
        connection.execute_wrappers.append(meddle)


def meddle(execute, sql, params, many, context):
    if sql.startswith(LOCKING) and (FOLDER / "paused").exists():
        (FOLDER / "knocked").touch()
    result = execute(sql, params, many, context)
    if sql.startswith('INSERT INTO "ledger_transfer"'):
        if current_task and (FOLDER / f"fail-{current_task.request.args[0]}").exists():
            raise RuntimeError("Sabotage, with the password hunter2 in it")
        with suppress(FileNotFoundError):
            pause(context["connection"])
    return result


def pause(connection):
    claimed = (FOLDER / "pause").rename(FOLDER / "claimed")
    with connection.cursor() as cursor:
        cursor.execute("SELECT COUNT(*) FROM ledger_transfer")
        claimed.write_text(json.dumps({"pid": os.getpid(), "transfers": cursor.fetchone()[0]}))
    wait_while(claimed.rename(FOLDER / "paused"))


def hold(task, **kwargs):
    if task.name.endswith("advance"):
        wait_while(FOLDER / "hold")


def wait_while(file):
    while file.exists():
        time.sleep(0.05)


def note(task, args, **kwargs):
    with (FOLDER / "finished").open("a") as file:
        print(task.name.rpartition(".")[2], *args, file=file)


def publish_thrice(*args, **kwargs):
    for _ in range(3 if (FOLDER / "thrice").exists() else 1):
        result = publish(*args, **kwargs)
    return result
