"""What Nameless's characters, their companions and shapes, and their enemies look like."""

from collections import Counter
from itertools import chain

from campaign.characters import hooks as character_hooks
from campaign.combat import hooks as combat_hooks
from campaign.pictures.faces import Face, face_of, features_for
from campaign.pictures.words import face_from_name
from rules.fights.scene import Scene
from rules.fights.state import Combatant
from rules.nameless.profile import Profile
from rules.parsing import Json

BODIES = {
    "liquid": "head-goo",
    "gas": "head-vapour",
    "winged": "back-wings",
    "grasper": "back-tentacles",
    "extra-arm": "back-tentacles",
    "armor": "hide-chitin",
    "natural-weapon": "mouth-fangs crown-horns",
    "malleability": "head-goo",
    "padding": "hide-fur",
    "setae": "hide-spots",
    "burrow": "mouth-muzzle",
    "prehensile-feet": "back-tail",
}
"""The states, endowments and tiers that no human has, with the features that show them."""
TOUCHES = {
    "enlarge": "size-large",
    "shrink": "size-small",
    "swim": "ears-fins",
    "see-in-the-dark": "eyes-slit",
    "sixth-sense": "extra-gem",
    "magical": "back-aura outfit-collar",
    "shape-change": "ears-pointed",
    "jekyll-and-hyde": "hide-stitches",
    "imperceptibility": "hat-hood",
    "habitat": "hat-bubble outfit-spacesuit",
    "rich": "outfit-suit",
    "vehicle": "extra-goggles outfit-jacket",
}
"""The endowments that show on anyone."""

ANY_COMPANION = "hound cat rodent lizard toad"


def register() -> None:
    character_hooks.FACES["nameless"] = character_face
    combat_hooks.FACES["nameless"] = combatant_face
    face_of.register(Profile, profile_face)


def character_face(build: Json, seed: int) -> Face:
    """Return a human or, for a body that no human has, an alien."""
    keys = [build.get("state", ""), *_bought_for(build, "")]
    body = features_for(keys, BODIES)
    return Face.of("alien" if body else "human", seed, *body, *features_for(keys, TOUCHES))


def profile_face(profile: Profile) -> Face:
    """Return the face of a companion or a shape, which goes by its name."""
    return face_from_name(profile.creature.name, ANY_COMPANION)


def combatant_face(scene: Scene, who: Combatant) -> tuple[Face | None, str]:
    """Return the face of an enemy, a companion or a shape. A character or a copy has none here."""
    owner = who.character or who.master
    if not owner:
        return face_from_name(who.stats.get("called", who.name), "human"), ""
    if figure := who.stats.get("figure"):
        profiles = getattr(scene.roster.sheet(owner), "profiles", {})
        if figure in profiles:
            return profile_face(profiles[figure]), ""
    return None, ""


def _bought_for(build: Json, figure: str) -> list[str]:
    """Return the keys and tiers of what has been bought for a figure, and not sold off again."""
    points: Counter[str] = Counter()
    for pick in chain(build.get("picks", []), *build.get("advances", [])):
        if pick.get("on", "") == figure:
            points[pick["key"]] += pick.get("points", 1)
            points[pick.get("tier", "")] += 1
    return [*+points]
