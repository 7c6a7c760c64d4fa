"""The portrait of each combatant in a fight."""

import re
from dataclasses import replace

from campaign.combat import hooks
from campaign.pictures.faces import Face, Picture, seed_from
from rules.fights.names import unnumbered_name
from rules.fights.scene import Scene
from rules.fights.state import Combatant


def combatant_face(game: str, scene: Scene, who: Combatant) -> Face | Picture:
    """Return a character's own portrait, or else the face that the game draws.

    An enemy that the GM has given another name keeps only its outline, such as a human's or a
    beetle's, so that neither the picture nor its address says which enemy it really is.
    """
    face, real_name = hooks.FACES[game](scene, who)
    if not face:
        return Picture(scene.roster.people[who.character or who.master or 0].portrait)
    if isinstance(face, Picture):
        return face
    called = unnumbered_name(who) if "called" in who.stats else ""
    if called and real_name and called != real_name:
        face = Face(face.kind, seed_from(called))
    number = re.fullmatch(rf"{re.escape(called)} ([1-9][0-9]?)", who.name)
    return replace(face, copy=int(number[1]) - 1) if number else face
