"""What darkness, fog and blindness take off an attack, and the senses that see through them."""

from typing import NamedTuple

from rules.fights.moves import Choice, Option
from rules.fights.state import Combatant
from rules.machinations.combat.combatants import BaseFight
from rules.parsing import Json

NO_VISION = -5


class Visibility(NamedTuple):
    """How well everyone can see, and the penalty to attacks that goes with it."""

    name: str
    penalty: int
    is_haze: bool = False
    """True for mist, fog and smoke, which senses for the dark cannot see through."""

    @property
    def notes(self) -> Json:
        """It as the fight's notes store it."""
        return {"visibility": self.penalty, "haze": self.is_haze}


VISIBILITIES = {
    "0": Visibility("Clear", 0),
    "-1": Visibility("Dusk", -1),
    "-2": Visibility("Night", -2),
    "-5": Visibility("Total darkness", NO_VISION),
    "mist": Visibility("Mist", -1, is_haze=True),
    "fog": Visibility("Fog", -2, is_haze=True),
    "smoke": Visibility("Blinding smoke", NO_VISION, is_haze=True),
}


def ask_visibility(scene: BaseFight) -> Choice:
    """Return the question that chooses the visibility, starting at the present one."""
    options = [
        Option(key, f"{each.name} ({each.penalty})" if each.penalty else each.name, each)
        for key, each in VISIBILITIES.items()
    ]
    return Choice("visibility", "Visibility", options, initial=_current_key(scene))


def set_visibility(scene: BaseFight, visibility: Visibility) -> None:
    """Set the fight's visibility, and tell everyone."""
    scene.state.notes |= visibility.notes
    if visibility.penalty:
        scene.say(f"{visibility.name}: attacks are now at {visibility.penalty}.")
    else:
        scene.say("Everything is in plain view.")


def is_blind(scene: BaseFight, who: Combatant) -> bool:
    """Return whether it is blind, for this fight or by an injury."""
    return bool(who.has("blind")) or "blinded" in scene.afflictions(who)


def depends_on_range(scene: BaseFight, who: Combatant) -> bool:
    """Return whether it would see a near target better than a far one."""
    return _darkness_penalty(scene, who, is_near=True) != _darkness_penalty(
        scene, who, is_near=False
    )


def penalty(scene: BaseFight, who: Combatant, target: Combatant, is_near: bool) -> tuple[str, int]:
    """Return the label and amount of the worst penalty for not seeing the target."""
    is_unseen = target.has("invisible") and not target.has("shorted-out")
    amount = NO_VISION if is_unseen else _darkness_penalty(scene, who, is_near)
    return "Blind" if is_blind(scene, who) else "Visibility", amount


def _darkness_penalty(scene: BaseFight, who: Combatant, is_near: bool) -> int:
    """Return its penalty for darkness, haze or blindness, after its special senses."""
    traits = scene.profile(who).traits
    now = VISIBILITIES[_current_key(scene)]
    hears = traits["echo-location"] and "deafened" not in scene.afflictions(who)
    if traits["electrosense"] or (hears and is_near):
        return 0
    if is_blind(scene, who):
        return NO_VISION
    sees_heat = traits["infrared-vision"] and is_near
    sees_dimly = traits["night-vision"] and now.penalty > NO_VISION
    return 0 if (sees_heat or sees_dimly) and not now.is_haze else now.penalty


def _current_key(scene: BaseFight) -> str:
    """Return the key in `VISIBILITIES` of the fight's present visibility."""
    notes = scene.state.notes
    stored = notes.get("visibility", 0), notes.get("haze", False)
    alike = (key for key, each in VISIBILITIES.items() if (each.penalty, each.is_haze) == stored)
    return next(alike, "0")
