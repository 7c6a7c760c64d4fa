"""What Nameless's characters, their companions and shapes, and their enemies look like."""

from collections import Counter
from itertools import chain

from campaign.characters import hooks as character_hooks
from campaign.combat import hooks as combat_hooks
from campaign.pictures.faces import Face, face_of, features_for
from campaign.pictures.words import face_from_name
from rules.fights.names import unnumbered_name
from rules.fights.scene import Scene
from rules.fights.state import Combatant
from rules.nameless.creatures import PERSON_KIND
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

ANY_ANIMAL = "hound cat rodent lizard toad"


def register() -> None:
    """Say how each of this app's things gets its face."""
    character_hooks.FACES["nameless"] = character_face
    combat_hooks.FACES["nameless"] = combatant_face
    face_of.register(Profile, profile_face)


def character_face(build: Json, seed: int) -> Face:
    """Return a human or, for a body that no human has, an alien."""
    keys = [build.get("state", ""), *_own_picks(build)]
    body = features_for(keys, BODIES)
    return Face.of("alien" if body else "human", seed, *body, *features_for(keys, TOUCHES))


def profile_face(profile: Profile) -> Face:
    """Return the face of a companion or a shape, from its name and its endowments."""
    creature = profile.creature
    keys = [word for each in creature.holdings for word in (each.entry.key, each.tier.key)]
    kinds = "human alien" if creature.kind == PERSON_KIND else ANY_ANIMAL
    return face_from_name(creature.name, kinds, *features_for(keys, BODIES | TOUCHES))


def combatant_face(scene: Scene, who: Combatant) -> tuple[Face | None, str]:
    """Return the face of an enemy, a companion or a shape. A character or a copy has none here."""
    owner = who.character or who.master
    if not owner:
        return face_from_name(unnumbered_name(who), "human"), ""
    if figure := who.stats.get("figure"):
        profiles = getattr(scene.roster.sheet(owner), "profiles", {})
        if figure in profiles:
            return profile_face(profiles[figure]), ""
    return None, ""


def _own_picks(build: Json) -> list[str]:
    """Return the keys and the latest tiers of what the character, and not a companion, has."""
    points: Counter[str] = Counter()
    tiers: dict[str, str] = {}
    for pick in chain(build.get("picks", []), *build.get("advances", [])):
        if not pick.get("on"):
            points[pick["key"]] += pick.get("points", 1)
            tiers[pick["key"]] = pick.get("tier") or tiers.get(pick["key"], "")
    return [word for key in +points for word in (key, tiers[key])]
