"""What a game plugs into a campaign's settings."""

from django.forms import Form

OPTIONS_FORMS: dict[str, type[Form]] = {}
"""By game, the form for what it lets the GM decide. Its fields are those of `Game.options`."""
