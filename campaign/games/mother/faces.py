"""What Mother's crew and their enemies look like."""

from campaign.characters import hooks as character_hooks
from campaign.combat import hooks as combat_hooks
from campaign.pictures.faces import Face, face_of, seed_from
from campaign.pictures.words import face_from_name
from rules.fights.scene import Scene
from rules.fights.state import Combatant
from rules.mother.bestiary import ENEMIES
from rules.mother.enemy import Enemy
from rules.parsing import Json

OUTFITS = {
    "accuracy": "outfit-armour",
    "intellect": "outfit-labcoat",
    "physique": "outfit-overalls",
}
"""By the ability that a character started best at."""

GROUPS = {
    "Humans": "human",
    "Synthetics": "human skin-white eyes-glowing hair-buzz hide-plates outfit-uniform",
    "Predators": "alien head-square hair-tendrils hat-mask outfit-armour",
    "Xenomorphs": "stalker skin-black hide-none",
}
"""The kind and the features of each group but the creatures."""

ENEMY_LOOKS = {
    "cultist": "human hat-hood outfit-poncho",
    "demolitionist": "human extra-goggles outfit-overalls",
    "hacker": "human extra-implant outfit-jacket",
    "mercenary": "human extra-scar outfit-armour",
    "scientist": "human extra-glasses outfit-labcoat",
    "security-officer": "human hat-cap outfit-uniform",
    "sniper": "human extra-eyepatch outfit-poncho",
    "specialist": "human hat-helmet outfit-armour",
    "survivor": "human extra-scar outfit-overalls",
    "infiltrator": "human",
    "combat": "robot outfit-armour",
    "military": "robot outfit-uniform",
    "ancient": "alien hair-tendrils skin-white mouth-mandibles eyes-angry outfit-armour",
    "elder": "alien head-square hair-tendrils skin-grey hat-mask outfit-armour",
    "burster": "stalker skin-lime hide-spots",
    "chestburster": "worm skin-peach hide-none",
    "crusher": "stalker skin-grey crown-horns hide-none",
    "empress": "stalker skin-indigo crown-crest back-spines hide-none",
    "facehugger": "clinger skin-peach hide-none",
    "ovomorph": "egg skin-green hide-spots",
    "praetorian": "stalker skin-black crown-spikes hide-none",
    "prowler": "stalker skin-red hide-stripes",
    "queen": "stalker skin-black crown-crest back-spines hide-none",
    "royal-facehugger": "clinger skin-purple back-spines hide-none",
    "runner": "stalker skin-brown hide-none",
    "spitter": "stalker skin-green hide-lights",
    "warrior": "stalker skin-black hide-chitin back-tail",
    "neomorph": "stalker skin-white hide-none",
    "begemot": "grazer",
    "briar-wolf": "hound back-spines",
    "earth-truck": "worm size-large",
    "fire-spite": "beetle skin-red",
    "hammerpede": "serpent skin-white",
    "harvester": "beetle crown-horns",
    "kite": "bat",
    "lev-polosku": "cat hide-stripes",
    "malakak": "alien skin-white head-long eyes-solid hair-none crown-none ears-none mouth-frown",
    "rattlewing": "bat",
    "rhynth": "grazer crown-horns",
    "spurred-hell-hound": "hound back-spines",
    "tanakan-scorpionid": "crab back-tail",
    "tentacled-moose": "grazer crown-antlers back-tentacles",
    "tuber": "blob crown-leaves",
    "vydrach": "beetle back-wings",
}
"""The kind and the features of the enemies that differ from their group, or from their name."""

ANY_CREATURE = "hound grazer rodent lizard toad worm beetle spider crab blob"


def register() -> None:
    """Say how each of this app's things gets its face."""
    character_hooks.FACES["mother"] = character_face
    combat_hooks.FACES["mother"] = combatant_face
    face_of.register(Enemy, enemy_face)


def character_face(build: Json, seed: int) -> Face:
    """Return a human, dressed for the ability that they started best at."""
    points = build.get("abilities", {})
    best = [key for key in points if points[key] == max(points.values())]
    return Face.of("human", seed, OUTFITS[best[0]] if len(best) == 1 else "outfit-spacesuit")


def enemy_face(enemy: Enemy) -> Face:
    if enemy.group == "Equipment":
        return Face("turret", seed_from(enemy.name))
    if look := ENEMY_LOOKS.get(enemy.key) or GROUPS.get(enemy.group):
        kind, *features = look.split()
        return Face.of(kind, seed_from(enemy.name), *features)
    return face_from_name(enemy.name, ANY_CREATURE)


def combatant_face(scene: Scene, who: Combatant) -> tuple[Face | None, str]:
    """Return the face of an enemy or a turret, and its name in the bestiary."""
    if who.character:
        return None, ""
    if enemy := ENEMIES.get(who.stats["enemy"]):
        return enemy_face(enemy), enemy.name
    return Face("turret", seed_from(who.stats["enemy"])), ""
