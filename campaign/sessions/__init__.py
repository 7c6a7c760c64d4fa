"""Game sessions: awards, the payout, shore leave, and the Celery tasks that run them.

A payout or a closing commits with its effects or not at all, so a kill leaves it due. One that
raises, or hangs for a minute, is noted on the session outside its transaction, and rests for 2
seconds, then 4, up to 10 minutes. From the third failure the GM sees it, with a retry. A start-up
retries at once.
"""
