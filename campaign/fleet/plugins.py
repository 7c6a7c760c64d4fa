"""What fleet battles plug into the tracker and the recap."""

from campaign.combat.fight_or_battle import VARIANTS
from campaign.fleet.models import Battle
from campaign.fleet.selectors import recap
from campaign.fleet.services.battles import BattleVariant
from campaign.sessions.hooks import STORY, Part


def register() -> None:
    VARIANTS[Battle] = BattleVariant()
    STORY[Part.BATTLES] = recap.battles
