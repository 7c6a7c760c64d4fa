from celery import Celery
from celery.utils.imports import symbol_by_name
from django.conf import settings


def test_queues_that_nobody_reads_stay_short(tmp_path):
    app = Celery(set_as_current=False)
    app.config_from_object(settings, namespace="CELERY")
    beat = symbol_by_name(app.conf.beat_scheduler)(app, schedule_filename=str(tmp_path / "beat"))

    def left_after(ticks):
        for _ in range(ticks):
            for task in settings.CELERY_BEAT_SCHEDULE:
                beat.apply_entry(beat.schedule[task])
        with app.connection_for_write() as connection:
            return [connection.default_channel.queue_purge(name) for name in ("celery", "dispatch")]

    left_after(0)
    assert left_after(100) == [20, 20]
    assert min(left_after(1)) > 0
    beat.close()
