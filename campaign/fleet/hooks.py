"""What the story plugs into the fleet. It is in an app above."""

from collections.abc import Callable

from campaign.crews.models import Campaign

on_new_faction: Callable[[Campaign, str], None]
"""Hears, inside locked(), that a ship has been given to the faction of this name."""
