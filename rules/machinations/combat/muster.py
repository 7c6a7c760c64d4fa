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
from rules.machinations.combat.aboard import CREW, PILOT, pilot_of
from rules.machinations.combat.arena import Arena
from rules.machinations.enemies.block import Block
from rules.machinations.enemies.gallery import ENEMIES
from rules.machinations.enemies.waves import WAVES, Wave
from rules.machinations.equipment.armoury import RANGED_WEAPONS
from rules.machinations.equipment.craft import DESTROYED, CraftSheet
from rules.machinations.equipment.finished_items import name_of
from rules.machinations.equipment.goods import MOST_WEAPONS, Goods
from rules.machinations.equipment.hulls import SHIPS, VEHICLES
from rules.machinations.equipment.sample_designs import SAMPLES
from rules.machinations.sessions.awards import GRADE_NAMES, GradeKey
from rules.parsing import Json

CRAFT = ("ship", "vehicle")


def gm_moves(scene: Arena) -> Iterator[Move]:
    """The roster's library can hold `blocks`, `retainers`, craft `designs` and their `stations`."""
    own: Mapping[str, Block] = scene.roster.library.get("blocks", {})
    blocks = [
        *(_listed(key, block, "Your bestiary") for key, block in own.items()),
        *(_listed(each.key, each.block, each.section) for each in ENEMIES),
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
        outlook=lambda wave, crew: Outlook(notes=[wave.summary, _roll_call(wave, crew)]),
    )

    guns = [Option("", "No more", ""), *(Option(g.key, g.name, g.key) for g in RANGED_WEAPONS)]
    arming = [
        Choice("gun", "Weapons", guns),
        Number("guns", "Weapons each", 1, MOST_WEAPONS, initial=1),
    ]
    asks = [Choice("goods", "Craft", [*_designs(scene)]), *arming, *how]
    yield Move("add-craft", "Add other craft", partial(_add_craft, scene), asks)
    ours = [
        Option(str(pk), held.name, pk)
        for pk, held in scene.roster.items.items()
        if _is_spaceworthy(held.goods, held.wear) and all(each.item != pk for each in scene)
    ]
    yield Move(
        "launch",
        "Add the crew’s craft",
        partial(_launch, scene),
        [Choice("item", "Craft", ours)],
        help="Characters with a station on it come aboard, and so do its hired pilot and gunners.",
    )
    yield followers.move(scene)

    craft = [each for each in scene.standing if scene.profile(each).craft]
    people = [each for each in scene.standing if each not in craft]
    asks = [
        Several("people", "Who", options_for(people), required=True),
        Choice("craft", "Go", [*options_for(craft), Option("", "Outside", None)] if craft else []),
        Choice("station", "As", options_from({CREW: "Gunner or crew", PILOT: "Pilot"})),
    ]
    yield Move("board", "Board or leave a craft", partial(board, scene), asks)


def board(scene: Arena, people: list[Combatant], craft: Combatant | None, station: str) -> None:
    if craft and station == PILOT:
        if people[1:]:
            raise Invalid(Fault("people", "A craft has one pilot."))
        for each in scene.crew(craft):
            each.station = CREW
    for each in people:
        each.aboard, each.station = (craft.id, station) if craft else (None, "")
        joining.number_the_revealed(scene)
        where = f"{'takes the controls of' if station == PILOT else 'is aboard'} {craft}"
        scene.say(f"{each} {where if craft else 'is outside'}.", each)


def _listed(key: str, block: Block, section: str) -> Option:
    return Option(key, f"{block.name} ({block.hit_dice} HD, {block.xp:,} XP)", block, section)


def _add_enemies(scene: Arena, block: Block, grade: GradeKey | None = None, **how: Any) -> None:
    block = block.regraded(grade, scene.content) if grade else block
    joining.add_enemies(scene, {"block": block.as_json()}, block.name, **how)


def _add_wave(scene: Arena, wave: Wave, crew: int) -> None:
    scene.tell_gm(f"{wave.name}. {wave.summary}")
    for squad in wave.squads(crew):
        _add_enemies(scene, squad.block, count=squad.count)


def _roll_call(wave: Wave, crew: int) -> str:
    return ", ".join(f"{each.count} × {each.block.name}" for each in wave.squads(crew))


def _designs(scene: Arena) -> Iterator[Option]:
    own: Mapping[str, Json] = scene.roster.library.get("designs", {})
    for key, data in own.items():
        if data["kind"] in CRAFT:
            yield Option(key, name_of(goods := Goods.model_validate(data)), goods, "Your designs")
    for kind, hulls in zip(CRAFT, (SHIPS, VEHICLES), strict=True):
        for hull in hulls:
            goods = Goods(kind=kind, base=hull.key, name=hull.name)
            yield Option(hull.key, f"{hull.name} (Scale {hull.scale})", goods, hull.section)
    for each in SAMPLES:
        if each.goods.kind in CRAFT:
            yield Option(each.key, each.name, each.goods, each.section)


def _add_craft(scene: Arena, goods: Goods, gun: str, guns: int, **how: Any) -> None:
    more = [Goods(kind="ranged-weapon", base=gun)] * guns if gun else []
    armed = goods.model_copy(update={"weapons": [*goods.weapons, *more][:MOST_WEAPONS]})
    joining.add_enemies(scene, {"goods": armed.as_json()}, name_of(goods), **how)


def _is_spaceworthy(goods: Json, wear: Json) -> bool:
    if goods.get("kind") not in CRAFT:
        return False
    most = CraftSheet(Goods.model_validate(goods)).hit_points.value
    return bool(most - wear.get(HIT_POINTS, 0) > DESTROYED)


def _launch(scene: Arena, item: int) -> None:
    stations = scene.roster.library.get("stations", {}).get(item, {})
    present = {each.character for each in scene}
    add_crew(scene, [pk for pk in stations if pk not in present and scene.roster.is_expected(pk)])
    [craft] = joining.join(scene, Combatant(name=scene.roster.items[item].name, item=item))
    for each in [each for each in scene if each.character in stations]:
        board(scene, [each], craft, PILOT if stations[each.character] == PILOT else CREW)
    vacancies = {
        PILOT: int(not pilot_of(scene, craft)),
        "gunner": len(scene.profile(craft).strikes),
    }
    hands = [each for each in followers.everyone(scene) if item in each.stations]
    for role, count in vacancies.items():
        for hand in [each for each in hands if each.stations[item] == role][:count]:
            who = hand.found_in(scene) or joining.join(scene, hand.model)[0]
            if not scene.fate(who):
                board(scene, [who], craft, PILOT if role == PILOT else CREW)
    if scene.state.started:
        scene.roll_initiative(craft)
