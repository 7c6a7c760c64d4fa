"""The real settings, for a site whose Discord is a stand-in."""

import os

from campaign.settings import *  # noqa: F403

DISCORD_API = os.environ["STAND_IN_FOR_DISCORD"]
