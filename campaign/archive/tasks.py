from campaign.archive import jobs
from campaign.celery import app


@app.task
def import_waiting() -> None:
    jobs.finish_waiting()
