"""The first migration imports this app as `campaign.dispatch`, and may not be edited."""

import sys

import campaign
from campaign import notifications
from campaign.notifications import models

sys.modules["campaign.dispatch"] = vars(campaign)["dispatch"] = notifications
sys.modules["campaign.dispatch.models"] = models
