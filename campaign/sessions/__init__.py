"""Game sessions: awards, the payout, shore leave, and the Celery tasks that run them."""
