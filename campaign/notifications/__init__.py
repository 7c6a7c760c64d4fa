"""News that leaves the app: mail, Discord and calendar feeds.

News is written in the transaction that causes it, and sent at least once, from threads or a Celery
queue of its own. A sender claims a mailbox, a webhook or a device with a five-minute lease, so no
lock is held while another server answers, and each destination's news stays in order. Mail about an
account is a `Letter`, which waits behind no news and gets its link as it is sent. A notice with a
`NewsKind` also becomes a `Push` for each `Device`, which is deleted with its sign-in.
"""
