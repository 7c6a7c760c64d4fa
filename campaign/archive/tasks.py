from campaign.archive.services import imports
from campaign.celery import app


@app.task
def import_waiting() -> None:
    """Run the imports that nobody is waiting for, or whose process was killed."""
    imports.finish_waiting()
