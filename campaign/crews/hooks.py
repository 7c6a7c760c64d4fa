"""What higher apps plug into a campaign's settings, and into its lock."""

from collections.abc import Callable
from typing import Any

from django.dispatch import Signal
from django.forms import Form

from campaign.crews.models import Campaign
from rules.game import Game


class GameOptionsForm(Form):
    """The base of each game's form for its options. It is given the campaign's game object."""

    def __init__(self, game: Game, **kwargs: Any) -> None:
        super().__init__(**kwargs)


OPTIONS_FORMS: dict[str, type[GameOptionsForm]] = {}
"""By game, the form for what it lets the GM decide. Its fields are those of `Game.options`."""

ON_CHANGE: list[Callable[[Campaign], None]] = []
"""Each is called as a write takes the campaign's lock, inside its transaction."""

urgent_notices = Signal()
"""Sent with new `notices` and their `kind`, when they are worth a notification on a phone."""
