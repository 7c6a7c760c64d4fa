"""Services refuse in three ways: `rules.errors.Invalid`, Django's `PermissionDenied`, and this."""


class Conflict(Exception):
    """A sound request that the campaign's state rules out: too little money, or the wrong step."""
