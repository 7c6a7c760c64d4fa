"""The scheduler that `celery beat` runs."""

from typing import Any

from celery.beat import PersistentScheduler, ScheduleEntry

MOST_WAITING = 20


class Scheduler(PersistentScheduler):
    """Skips a task while its queue is backed up, so that a stopped worker cannot fill Redis.

    Nothing is lost: each scheduled task does whatever the database says is due.
    """

    def apply_async(self, entry: ScheduleEntry, *args: Any, **kwargs: Any) -> Any:
        """Queue a regular task, unless too many messages already wait in its queue."""
        queue = self.app.amqp.router.route({}, str(entry.task))["queue"]
        with self.app.connection_for_write() as connection:
            channel: Any = connection.default_channel
            waiting = channel.queue_declare(queue.name).message_count
        if waiting >= MOST_WAITING:
            return None
        return super().apply_async(entry, *args, **kwargs)
