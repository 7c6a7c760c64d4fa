"""The real settings, with a saboteur aboard and a stand-in for Discord."""

from campaign.settings import INSTALLED_APPS
from tests.campaign.notifications.site_settings import *  # noqa: F403

INSTALLED_APPS = [*INSTALLED_APPS, "tests.faults.saboteur.Saboteur"]
