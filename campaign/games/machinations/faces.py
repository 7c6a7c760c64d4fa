"""The faces of Machinations' characters, companions, retainers, enemies and craft."""

from collections.abc import Iterable

from campaign.characters import hooks as character_hooks
from campaign.combat import hooks as combat_hooks
from campaign.games.machinations import looks
from campaign.games.machinations.models import Retainer
from campaign.pictures.faces import SEEDS, Face, Picture, face_of, features_for, pick, seed_from
from campaign.pictures.parts import CREATURES
from campaign.pictures.words import face_from_name, features_in, kind_in
from campaign.starships.colours import COLOURS
from campaign.starships.picture import ShipPicture
from rules.fights.scene import Scene
from rules.fights.state import Combatant
from rules.machinations.character.companions import CompanionSheet
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.enemies.book_enemies import ENEMIES, Enemy
from rules.machinations.enemies.stat_block import Block
from rules.machinations.enemies.traps import TrapDesign
from rules.parsing import Json, folded


def register() -> None:
    """Say how each of this app's things gets its face."""
    character_hooks.FACES["machinations"] = character_face
    combat_hooks.FACES["machinations"] = combatant_face
    face_of.register(Block, block_face)
    face_of.register(Enemy, lambda it: block_face(it.block))
    face_of.register(TrapDesign, lambda it: Face("trap", seed_from(it.name)))
    face_of.register(CompanionSheet, lambda it: companion_face(it.key, it.name, it.build.traits))
    face_of.register(Retainer, lambda it: retainer_face(it.key, it.face_seed))


def character_face(build: Json, seed: int) -> Face:
    """Return a face that shows a build's witch mark, description, traits, race and class."""
    traits = build.get("traits", {})
    race = folded(build.get("race", ""))
    kind, *of_race = looks.RACES.get(race, _kind_of_person(traits, race)).split()
    return Face.of(
        kind,
        seed,
        looks.WITCH_MARKS.get(build.get("witch_mark", ""), ""),
        *features_in(build.get("appearance", "")),
        *of_race,
        *features_in(race),
        looks.BIRD if {"flight", "keen-sight"} <= traits.keys() else "",
        *features_for(traits, looks.BODY_TRAITS),
        *features_for(traits, looks.OTHER_TRAITS),
        looks.OUTFITS.get(build["class"], ""),
    )


def block_face(block: Block) -> Face:
    """Return an enemy's face. A variant of one of the book's keeps that one's features."""
    if look := looks.ENEMIES.get(_book_enemy_like(block)):
        kind, *features = look.split()
        return Face.of(kind, seed_from(block.name), *features)
    if all(arm.natural and arm.name != "Fists" for arm in block.arms):
        weapon = block.arms[0].name if block.arms else ""
        return _beast_face(block.name, block.traits, weapon, " ".join(block.notes))
    kind = _kind_of_person(block.traits, "")
    features = features_for(block.traits, looks.BODY_TRAITS | looks.OTHER_TRAITS)
    return face_from_name(block.name, kind, *features)


def companion_face(skill: str, name: str, traits: Iterable[str]) -> Face:
    """Return the face of the robot or the animal that a skill provides."""
    if skill == "robotic-companion":
        return Face("drone", seed_from(name))
    return _beast_face(name, traits)


def retainer_face(key: str, seed: int) -> Face:
    """Return a human or an alien, dressed for the job."""
    job = looks.RETAINERS.get(key) or looks.RETAINERS.get(key.partition("-")[0], "")
    return Face.of(pick(["human", "alien"], seed), seed, job)


def combatant_face(scene: Scene, who: Combatant) -> tuple[Face | Picture | None, str]:
    """Return the face of anyone in a fight but a character, and its name in the bestiary."""
    if who.character:
        return None, ""
    if "block" not in who.stats:
        return Picture(_craft_picture(scene, who).square.url), ""
    block = Block.model_validate(who.stats["block"])
    match who.stats.get("follower"):
        case ["retainer", str(key), int(seed)] if 0 <= seed < SEEDS:
            return retainer_face(key, seed), ""
        case ["companion", str(skill)]:
            return companion_face(skill, block.name, block.traits), ""
    return block_face(block), block.name


def _craft_picture(scene: Scene, who: Combatant) -> ShipPicture:
    """Return the picture of one of the crew's craft, as it is now.

    Any other shows only its hull, its way of travel and its guns, in colours that its name picks.
    Its address would otherwise tell the players of every option that it has.
    """
    assert isinstance(scene, BaseFight)
    if who.item:
        held = scene.roster.items[who.item]
        paint, trim = scene.roster.library["colours"].get(who.item, ("", ""))
        return ShipPicture.of(scene.read_goods(held.goods), held.wear, paint, trim)
    shown = {"kind", "base", "scale", "locomotion"}
    goods = scene.read_goods(who.stats["goods"])
    guns = [gun.model_dump(include=shown) for gun in goods.weapons]
    outline = scene.read_goods(goods.model_dump(include=shown) | {"weapons": guns})
    paint, trim = (pick([*COLOURS], who.name, part) for part in ("paint", "trim"))
    return ShipPicture.of(outline, paint=paint, trim=trim)


def _kind_of_person(traits: Iterable[str], race: str) -> str:
    """Return "robot", "alien" or "human". With no race and nothing odd to see, it is a human."""
    if looks.ROBOT_TRAITS.intersection(traits) or kind_in(race) in ("robot", "drone"):
        return "robot"
    return "alien" if race or features_for(traits, looks.BODY_TRAITS) else "human"


def _beast_face(name: str, traits: Iterable[str], weapon: str = "", notes: str = "") -> Face:
    """Return a beast whose shape suits its name, its traits, or how its notes say that it moves."""
    seed = seed_from(name, weapon)
    ways = [way for way in looks.BEAST_SHAPES if f"it {way}" in notes.lower()]
    shapes = features_for([*traits, *ways], looks.BEAST_SHAPES)
    named = kind_in(name)
    kind = named if named in CREATURES else pick([*shapes, looks.ANY_BEAST][0].split(), seed)
    features = [*features_for(traits, looks.BODY_TRAITS), *features_in(f"{name} {weapon}")]
    shown = [each for each in " ".join(features).split() if each.startswith(looks.BEAST_SLOTS)]
    return Face.of(kind, seed, *shown)


def _book_enemy_like(block: Block) -> str:
    """Return the key of the book's enemy with the same weapons and traits, if there is one."""
    alike = {
        each.block.name: each.key
        for each in ENEMIES
        if (each.block.arms, each.block.traits) == (block.arms, block.traits)
    }
    return alike.get(block.name) or next(iter(alike.values()), "")
