"""Bringing ships and vehicles into a fight, and putting people aboard them."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import ceil
from typing import Any

from rules.errors import Fault, Invalid
from rules.fights import joining
from rules.fights.joining import new_enemy_asks
from rules.fights.lineup import options_for
from rules.fights.moves import Choice, Move, Number, Option, Several, Tick, options_from
from rules.fights.play import add_crew
from rules.fights.state import Combatant
from rules.machinations.catalogues import Content
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.combat import followers
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.conditions import CLOAKED, SILENT
from rules.machinations.combat.piloting import CREW, PILOT, pilot_of
from rules.machinations.content.stats import Stat
from rules.machinations.equipment.craft import DESTROYED, CraftSheet
from rules.machinations.equipment.finished_items import name_of
from rules.machinations.equipment.goods import MOST_WEAPONS, Goods
from rules.machinations.equipment.hulls import Hull
from rules.parsing import Json
from rules.wording import with_count

CRAFT = ("ship", "vehicle")
UNARMED = "none"
USUAL_GUNS = (
    "carbine-medium-calibre",
    "heavy-weapon-small-calibre",
    "heavy-weapon-medium-calibre",
    "heavy-weapon-high-calibre",
)
"""A d6, d8, d10 and d12. A bare hull gets one of the first, two of the second, and so on."""
FITTINGS = {
    "overthrust": 1,
    "tractor-beam": 1,
    "repulsor-beam": 1,
    "self-repair": 1,
    "improved-sensors": 2,
    "stealth": 3,
    "cloaking-device": 1,
}
"""The options that the GM can add to a craft without designing one, with their picks."""


def gm_moves(scene: BaseFight) -> Iterator[Move]:
    """Yield the GM's moves that add craft, or put people aboard them.

    The roster's library can hold craft `designs`, the `stations` on the crew's own, and the
    `gms_content`, which lists the secret hulls and guns too.
    """
    content: Content = scene.roster.library.get("gms_content", scene.content)
    guns = {"": "Its own, or guns to suit its Scale", UNARMED: "Unarmed"}
    guns |= {gun.key: gun.name for gun in content.wares.shelves["ranged-weapon"]}
    options = content.wares.options["ship"]
    fittings = {
        key: with_count(options[key].name, picks)
        for key, picks in FITTINGS.items()
        if key not in options.unlisted
    }
    asks = [
        Choice("goods", "Ship or vehicle", [*_craft_options(scene, content)]),
        Choice("gun", "Weapons", options_from(guns)),
        Number("guns", "Weapons each", 1, MOST_WEAPONS, initial=1, help="If you chose a weapon."),
        *new_enemy_asks(),
        Several(
            "fittings",
            "Also fitted with",
            options_from(fittings),
            help="A hidden enemy with Stealth or a cloak arrives running silent or cloaked.",
            rare=True,
        ),
    ]
    yield Move("add-craft", "Add an NPC ship or vehicle", partial(_add_craft, scene), asks)

    ours = [
        Option(str(pk), held.name, pk)
        for pk, held in scene.roster.items.items()
        if _is_usable_craft(scene, held.goods, held.wear) and all(each.item != pk for each in scene)
    ]
    yield Move(
        "launch",
        "Add the crew’s ship or vehicle",
        partial(_add_crews_craft, scene),
        [
            Choice("item", "Ship or vehicle", ours),
            Tick("everyone", "The rest of the crew in this fight go aboard too", initial=True),
        ],
        help="Characters with a station on it come aboard, and so do its hired pilot and gunners. "
        "With no pilot among them, the best aboard takes the controls.",
    )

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
        each.position = scene.token_of(each).position
        each.aboard = craft.id if craft else None
        each.station = station if craft else ""
        joining.number_the_revealed(scene)
        if not craft:
            scene.say(f"{each} is outside.", each)
        elif station == PILOT:
            scene.say(f"{each} takes the controls of {craft}.", each)
        else:
            scene.say(f"{each} is aboard {craft}.", each)


def _craft_options(scene: BaseFight, content: Content) -> Iterator[Option]:
    """Yield each craft that the GM can add: the campaign's designs, hulls and samples."""
    own: Mapping[str, Json] = scene.roster.library.get("designs", {})
    for key, design in own.items():
        if design["kind"] in CRAFT:
            yield Option(key, name_of(scene.read_goods(design)), design, "Your designs")
    for kind in CRAFT:
        for hull in content.wares.shelves[kind]:
            assert isinstance(hull, Hull)
            design = {"kind": kind, "base": hull.key, "name": hull.name}
            yield Option(hull.key, f"{hull.name} (Scale {hull.scale})", design, hull.section)
    for each in content.designs:
        if each.goods.kind in CRAFT:
            yield Option(each.key, each.name, each.goods.as_json(), each.section)


def _add_craft(
    scene: BaseFight, goods: Json, gun: str, guns: int, fittings: list[str], **how: Any
) -> None:
    """Add craft that are not the crew's, with any further guns and fittings."""
    craft = scene.read_goods(goods)
    options = {key: FITTINGS[key] for key in fittings} | craft.options
    craft = craft.model_copy(update={"weapons": _weapons_for(craft, gun, guns), "options": options})
    added = joining.add_enemies(scene, {"goods": craft.as_json()}, name_of(craft), **how)
    for each in added:
        if each.hidden and each.hostile and craft.picks("cloaking-device"):
            scene.add_condition(each, CLOAKED)
        elif each.hidden and each.hostile and craft.picks("stealth"):
            scene.add_condition(each, SILENT)


def _weapons_for(goods: Goods, gun: str, count: int) -> list[Goods]:
    """Return a design's weapons with the GM's guns added. One with neither gets the usual."""
    if gun == UNARMED:
        return []
    if not (gun or goods.weapons):
        count = ceil(CraftSheet(goods).hull.scale / 2)
        gun = USUAL_GUNS[count - 1]
    more = [Goods(kind="ranged-weapon", base=gun)] * count if gun else []
    return [*goods.weapons, *more][:MOST_WEAPONS]


def _is_usable_craft(scene: BaseFight, goods: Json, wear: Json) -> bool:
    """Return whether an item is a ship or a vehicle that has not been destroyed."""
    if goods.get("kind") not in CRAFT:
        return False
    most = CraftSheet(scene.read_goods(goods)).hit_points.value
    return bool(most - wear.get(HIT_POINTS, 0) > DESTROYED)


def _add_crews_craft(scene: BaseFight, item: int, everyone: bool) -> None:
    """Add one of the crew's craft, with those who have stations on it and perhaps the rest."""
    stations = scene.roster.library.get("stations", {}).get(item, {})
    present = {each.character for each in scene}
    add_crew(scene, [pk for pk in stations if pk not in present and scene.roster.is_expected(pk)])
    flown = [each for each in scene if pilot_of(scene, each)]
    [craft] = joining.join(scene, Combatant(name=scene.roster.items[item].name, item=item))
    ours = [each for each in scene if not (each.hostile or scene.fate(each))]
    stationed = [each for each in ours if each.character in stations]
    pilot = _best_pilot(scene, craft, [c for c in stationed if stations[c.character] == PILOT])
    for each in stationed:
        board(scene, [each], craft, PILOT if each is pilot else CREW)
    _board_hired_hands(scene, craft)
    rest = [c for c in ours if (c.character or "follower" in c.stats) and not c.aboard]
    if everyone:
        board(scene, rest, craft, CREW)
    for each in (craft, *flown):
        if not pilot_of(scene, each) and (best := _best_pilot(scene, each, scene.crew(each))):
            board(scene, [best], each, PILOT)
    if scene.state.started:
        scene.roll_initiative(craft)


def _board_hired_hands(scene: BaseFight, craft: Combatant) -> None:
    """Put its hired pilot aboard if it has no other, and a hired gunner for each gun."""
    assert craft.item
    vacancies = {
        PILOT: 0 if pilot_of(scene, craft) else 1,
        "gunner": len(scene.profile(craft).strikes),
    }
    hands = followers.all_followers(scene)
    stationed = [(each, each.stations.get(craft.item)) for each in hands]
    for role, count in vacancies.items():
        for hand in [each for each, station in stationed if station == role][:count]:
            who = hand.found_in(scene) or joining.join(scene, hand.combatant)[0]
            if not scene.fate(who):
                board(scene, [who], craft, PILOT if role == PILOT else CREW)


def _best_pilot(scene: BaseFight, craft: Combatant, among: list[Combatant]) -> Combatant | None:
    """Return the most skilled of those who are conscious. Of equals, it spares the best shot."""
    skill = scene.craft_sheet(craft).piloting_skills[0]

    def merit(who: Combatant) -> tuple[int, bool, int]:
        profile = scene.profile(who)
        return profile.ranks[skill], bool(who.character), -profile.totals[Stat.RANGED_ATTACK]

    return max((each for each in among if not scene.is_helpless(each)), key=merit, default=None)
