"""The Celery app, which finds each app's `tasks`."""

import os
from typing import Any

from celery import Celery
from celery.signals import task_postrun
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
app = Celery("shoreleave")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@task_postrun.connect
def release_connections(task: Any, **kwargs: object) -> None:
    """Do after a task what Django does after a request, so that the next one's connection works."""
    if not task.request.is_eager:
        close_old_connections()
