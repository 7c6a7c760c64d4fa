from campaign.archive.services import imports
from campaign.celery import app


@app.task
def import_waiting() -> None:
    imports.finish_waiting()
