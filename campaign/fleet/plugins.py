"""What fleet battles plug into the tracker, open pages and the recap."""

from campaign.combat.fight_or_battle import VARIANTS
from campaign.fleet.models import Battle
from campaign.fleet.selectors import recap
from campaign.fleet.selectors.turns import turns_in_battles
from campaign.fleet.services.battles import BattleVariant
from campaign.live.hooks import TURNS
from campaign.sessions.hooks import STORY, Part


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    VARIANTS[Battle] = BattleVariant()
    TURNS.append(turns_in_battles)
    STORY[Part.BATTLES] = recap.battles
