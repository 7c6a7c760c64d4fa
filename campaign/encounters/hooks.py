"""What higher apps plug into encounters."""

from collections.abc import Callable

from campaign.crews.models import Campaign
from rules.encounters.findings import Finding

add_details: Callable[[Campaign, Finding], Finding]
"""Returns a new finding with its `patron` or its `rumour`, if it calls for one."""
