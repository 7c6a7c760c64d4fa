"""What higher apps plug into the story."""

from collections.abc import Callable, Mapping
from typing import Any

from campaign.crews.models import Campaign, Member

count_votes: Callable[[Campaign], Mapping[int, int]]
"""Returns how many votes each job has, by its id."""
board_context: Callable[[Member], Mapping[str, Any]]
"""Returns what the pieces in the board's slots need, so that it is read once for all its jobs."""
