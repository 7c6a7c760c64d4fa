"""The builder's steps. Each says what its page offers, and reads that page back into the draft.

Values go into the build as typed. The build's own type reads them, exactly as it does for the API.
"""

from collections.abc import Mapping

from campaign.games.machinations.views.builder_steps.base import Step
from campaign.games.machinations.views.builder_steps.growth import Companions, Powers, Skills
from campaign.games.machinations.views.builder_steps.identity import Finish, Who
from campaign.games.machinations.views.builder_steps.origin import Abilities, Quirks, Traits

STEPS: Mapping[str, type[Step]] = {
    step.key: step for step in (Who, Abilities, Traits, Quirks, Skills, Powers, Companions, Finish)
}
