"""The Celery app, which finds each app's `tasks`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
app = Celery("shoreleave")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
