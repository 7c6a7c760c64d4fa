"""Keeping a site running: `serve`, its data folder, backups, outages and clearing up.

Each web process keeps one `Heartbeat` row fresh, and after a gap it first moves the deadlines that
were missed. The worker closes a shore leave only once that row has reached its deadline. Without
Redis, requests still succeed, and wrong passwords are still counted: on PostgreSQL by a connection
of its own, so that a roll-back keeps the count. Without PostgreSQL, they fail after 10 seconds.
"""
