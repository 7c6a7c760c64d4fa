"""Bringing enemies, companions and craft into a fight."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from rules.errors import Fault, Invalid
from rules.fights import joining
from rules.fights.joining import new_enemy_asks
from rules.fights.lineup import options_for
from rules.fights.moves import Choice, Move, Number, Option, Outlook, Several, options_from
from rules.fights.play import add_crew
from rules.fights.state import Combatant
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.combat import followers
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.craft_crew import CREW, PILOT, pilot_of
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.machinations.enemies.stat_block import Block
from rules.machinations.enemies.waves import WAVES, Wave
from rules.machinations.equipment.craft import DESTROYED, CraftSheet
from rules.machinations.equipment.finished_items import name_of
from rules.machinations.equipment.goods import MOST_WEAPONS, Goods
from rules.machinations.equipment.hulls import SHIPS, VEHICLES
from rules.machinations.equipment.sample_designs import SAMPLES
from rules.machinations.equipment.weapons_and_armour import RANGED_WEAPONS
from rules.machinations.sessions.awards import GRADE_NAMES, GradeKey
from rules.parsing import Json

CRAFT = ("ship", "vehicle")


def gm_moves(scene: BaseFight) -> Iterator[Move]:
    """Yield the GM's moves that add enemies, craft and followers, or put people aboard.

    The roster's library can hold `blocks`, `retainers`, craft `designs` and their `stations`.
    """
    own: Mapping[str, Block] = scene.roster.library.get("blocks", {})
    blocks = [
        *(_enemy_option(key, block, "Your bestiary") for key, block in own.items()),
        *(_enemy_option(each.key, each.block, each.section) for each in ENEMIES),
    ]
    how = new_enemy_asks()
    grade = Choice("grade", "Grade", options_from({"": "As it is"} | GRADE_NAMES))
    is_first = not any(each.hostile for each in scene)
    asks = [Choice("block", "Enemy", blocks), grade, *how]
    yield Move("add-enemies", "Add enemies", partial(_add_enemies, scene), asks, urgent=is_first)

    waves = [Option(each.key, each.name, each) for each in WAVES]
    crew = sum(1 for each in scene if each.character)
    size = Number("crew", "For a crew of", 1, 15, initial=min(15, max(1, crew)))
    yield Move(
        "add-wave",
        "Add a wave",
        partial(_add_wave, scene),
        [Choice("wave", WAVES.title, waves), size],
        outlook=lambda wave, crew: Outlook(notes=[wave.summary, _describe_wave(wave, crew)]),
    )

    guns = [Option("", "No more", ""), *(Option(g.key, g.name, g.key) for g in RANGED_WEAPONS)]
    arming = [
        Choice("gun", "Weapons", guns),
        Number("guns", "Weapons each", 1, MOST_WEAPONS, initial=1),
    ]
    asks = [Choice("goods", "Ship or vehicle", [*_craft_options(scene)]), *arming, *how]
    yield Move("add-craft", "Add an NPC ship or vehicle", partial(_add_craft, scene), asks)
    ours = [
        Option(str(pk), held.name, pk)
        for pk, held in scene.roster.items.items()
        if _is_usable_craft(held.goods, held.wear) and all(each.item != pk for each in scene)
    ]
    yield Move(
        "launch",
        "Add the crew’s ship or vehicle",
        partial(_add_crews_craft, scene),
        [Choice("item", "Ship or vehicle", ours)],
        help="Characters with a station on it come aboard, and so do its hired pilot and gunners.",
    )
    yield followers.add_companions_move(scene)

    craft = [each for each in scene.standing if scene.profile(each).craft]
    people = [each for each in scene.standing if each not in craft]
    asks = [
        Several("people", "Who", options_for(people), required=True),
        Choice(
            "craft", "Where to", [*options_for(craft), Option("", "Outside", None)] if craft else []
        ),
        Choice("station", "Station", options_from({CREW: "Gunner or crew", PILOT: "Pilot"})),
    ]
    yield Move("board", "Get on or off a ship or vehicle", partial(board, scene), asks)


def board(scene: BaseFight, people: list[Combatant], craft: Combatant | None, station: str) -> None:
    """Put people aboard a craft at a station or, with no craft, outside.

    A new pilot replaces the old.
    """
    if craft and station == PILOT:
        if people[1:]:
            raise Invalid(Fault("people", "A craft has one pilot."))
        for each in scene.crew(craft):
            each.station = CREW
    for each in people:
        each.aboard = craft.id if craft else None
        each.station = station if craft else ""
        joining.number_the_revealed(scene)
        if not craft:
            scene.say(f"{each} is outside.", each)
        elif station == PILOT:
            scene.say(f"{each} takes the controls of {craft}.", each)
        else:
            scene.say(f"{each} is aboard {craft}.", each)


def _enemy_option(key: str, block: Block, section: str) -> Option:
    """Return a stat block as an option in the list of enemies."""
    return Option(key, f"{block.name} ({block.hit_dice} HD, {block.xp:,} XP)", block, section)


def _add_enemies(scene: BaseFight, block: Block, grade: GradeKey | None = None, **how: Any) -> None:
    """Add enemies with this stat block, at another grade if one is chosen."""
    block = block.regraded(grade, scene.content) if grade else block
    joining.add_enemies(scene, {"block": block.as_json()}, block.name, **how)


def _add_wave(scene: BaseFight, wave: Wave, crew: int) -> None:
    """Add one of the sample adventure's waves, sized for the crew."""
    scene.tell_gm(f"{wave.name}. {wave.summary}")
    for squad in wave.squads(crew):
        _add_enemies(scene, squad.block, count=squad.count)


def _describe_wave(wave: Wave, crew: int) -> str:
    """Return the number and name of each kind of enemy in the wave."""
    return ", ".join(f"{each.count} × {each.block.name}" for each in wave.squads(crew))


def _craft_options(scene: BaseFight) -> Iterator[Option]:
    """Yield each craft that the GM can add: the campaign's designs, hulls and samples."""
    own: Mapping[str, Json] = scene.roster.library.get("designs", {})
    for key, data in own.items():
        if data["kind"] in CRAFT:
            goods = Goods.model_validate(data)
            yield Option(key, name_of(goods), goods, "Your designs")
    for kind, hulls in zip(CRAFT, (SHIPS, VEHICLES), strict=True):
        for hull in hulls:
            goods = Goods(kind=kind, base=hull.key, name=hull.name)
            yield Option(hull.key, f"{hull.name} (Scale {hull.scale})", goods, hull.section)
    for each in SAMPLES:
        if each.goods.kind in CRAFT:
            yield Option(each.key, each.name, each.goods, each.section)


def _add_craft(scene: BaseFight, goods: Goods, gun: str, guns: int, **how: Any) -> None:
    """Add craft that are not the crew's, with any further guns."""
    more = [Goods(kind="ranged-weapon", base=gun)] * guns if gun else []
    armed = goods.model_copy(update={"weapons": [*goods.weapons, *more][:MOST_WEAPONS]})
    joining.add_enemies(scene, {"goods": armed.as_json()}, name_of(goods), **how)


def _is_usable_craft(goods: Json, wear: Json) -> bool:
    """Return whether an item is a ship or a vehicle that has not been destroyed."""
    if goods.get("kind") not in CRAFT:
        return False
    most = CraftSheet(Goods.model_validate(goods)).hit_points.value
    return bool(most - wear.get(HIT_POINTS, 0) > DESTROYED)


def _add_crews_craft(scene: BaseFight, item: int) -> None:
    """Add one of the crew's craft, with its crew, hired pilot and gunners aboard."""
    stations = scene.roster.library.get("stations", {}).get(item, {})
    present = {each.character for each in scene}
    add_crew(scene, [pk for pk in stations if pk not in present and scene.roster.is_expected(pk)])
    [craft] = joining.join(scene, Combatant(name=scene.roster.items[item].name, item=item))
    for each in [each for each in scene if each.character in stations]:
        board(scene, [each], craft, PILOT if stations[each.character] == PILOT else CREW)
    vacancies = {
        PILOT: 0 if pilot_of(scene, craft) else 1,
        "gunner": len(scene.profile(craft).strikes),
    }
    hands = [each for each in followers.all_followers(scene) if item in each.stations]
    for role, count in vacancies.items():
        for hand in [each for each in hands if each.stations[item] == role][:count]:
            who = hand.found_in(scene) or joining.join(scene, hand.combatant)[0]
            if not scene.fate(who):
                board(scene, [who], craft, PILOT if role == PILOT else CREW)
    if scene.state.started:
        scene.roll_initiative(craft)
