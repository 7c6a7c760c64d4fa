"""What fleet battles plug into the tracker."""

from campaign.combat.fight_or_battle import VARIANTS
from campaign.fleet.models import Battle
from campaign.fleet.services.battles import BattleVariant


def register() -> None:
    VARIANTS[Battle] = BattleVariant()
