"""Absorbing a hit with boxes and consequences, and naming those consequences."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from rules.fights.moves import Ask, Choice, Move, Option, options_from
from rules.fleet import fate
from rules.fleet.battle import contests, losses
from rules.fleet.battle.scene import Decision, Scene
from rules.fleet.battle.state import Aspect, Hit, Naming, Ship, Unit
from rules.fleet.ship_design import ConsequenceSlot
from rules.fleet.ship_state import Consequence
from rules.fleet.skills import SKILLS, TRACKS
from rules.fleet.stunts import BRAIN
from rules.wording import counted, listed

MOST_WAYS = 40
PODS = "external-cargo-pods"
SUGGESTED_WORDS = {
    "structure": ("Scorched Plating", "Holed Amidships", "Broken Spine", "Half a Ship"),
    "systems": ("Blown Fuses", "Fried Relays", "Core Meltdown", "Never the Same Again"),
    "crew": ("Rattled", "Sick Bay Overflowing", "Decks Full of Dead", "A Haunted Crew"),
}
"""The suggested words for a consequence, by track, from Mild to Extreme."""


class Absorption(NamedTuple):
    """One way to absorb a hit, with nothing in it to spare."""

    slots: tuple[ConsequenceSlot, ...]
    box: int
    screen: str
    screen_box: int

    def describe(self, ship: Ship) -> str:
        """Return it in words, such as `box 2 and Mild consequence`."""
        parts = [f"box {self.box}"] if self.box else []
        if self.screen:
            parts.append(f"{ship.system_name(self.screen)} box {self.screen_box}")
        return listed(
            parts + [f"{fate.SEVERITIES[slot.severity]} consequence" for slot in self.slots]
        )

    @property
    def cost(self) -> tuple[int, ...]:
        """What ways are sorted by: consequences are dearest, then a squadron's box."""
        return sum(slot.severity for slot in self.slots), len(self.slots), self.screen_box, self.box


def ways_to_absorb(scene: Scene, hit: Hit) -> list[Absorption]:
    """Return the ways to absorb a hit, cheapest first.

    Of two slots for the same severity, the one that fewer tracks share is filled first.
    """
    ship = scene[hit.ship]
    found = dict[str, Absorption]()
    slots = sorted(
        ship.free_consequence_slots(hit.track), key=lambda slot: (slot.severity, not slot.extra)
    )
    screens = [("", 0)]
    for key in scene.squadrons(ship) if hit.track == "structure" else ():
        if scene.zone_of(Unit(ship.id, key)) == ship.zone:
            screens += [(key, box) for box in ship.free_boxes(key)]
    subsets = [each for count in range(len(slots) + 1) for each in combinations(slots, count)]
    boxes = [0, *ship.free_boxes(hit.track)]
    for taken, (screen, screen_box) in product(subsets, screens):
        values = [slot.severity for slot in taken] + [screen_box]
        box = next((box for box in boxes if box + sum(values) >= hit.shifts), None)
        if box is None:
            continue
        spare = box + sum(values) - hit.shifts
        if min(filter(None, [box, *values])) > spare:
            way = Absorption(taken, box, screen, screen_box)
            found.setdefault(way.describe(ship), way)
    return sorted(found.values(), key=lambda way: way.cost)[:MOST_WAYS]


def _is_void(scene: Scene, hit: Hit) -> bool:
    """Return whether a hit no longer lands: a decoy drew it, or its target is already out."""
    ship = scene[hit.ship]
    is_decoyed = "decoyed" in ship.turn.used and _is_from_outside(hit)
    part = "" if hit.track in TRACKS else hit.track
    return is_decoyed or hit.track in ship.condition.lost or not scene.is_alive(Unit(ship.id, part))


def _is_from_outside(hit: Hit) -> bool:
    """Return whether another ship's attack dealt the hit, and not boarders or the GM."""
    return hit.by is not None and not hit.is_melee and hit.track in TRACKS


def decision(scene: Scene, hit: Hit) -> Decision | None:
    """Ask a ship how it absorbs a hit, unless the hit is void or there is no way to."""
    if _is_void(scene, hit):
        return None
    ship = scene[hit.ship]
    found = ways_to_absorb(scene, hit)
    moves = []
    absorb = partial(_absorb, scene, hit)
    if found:
        label = f"Take {found[0].describe(ship)}"
        moves.append(Move("take", label, partial(absorb, found[0]), urgent=True))
    if len(found) > 1:
        labels = {way.describe(ship): way for way in found}
        options = [Option(str(at), label, labels[label]) for at, label in enumerate(labels)]
        moves.append(
            Move("absorb", "Absorb it another way", absorb, [Choice("way", "With", options)])
        )
    has_decoy = contests.has_decoy(scene, ship) or "decoy" in ship.turn.used
    if has_decoy and ship.condition.fate and _is_from_outside(hit):
        moves.append(
            Move(
                "decoy", "The decoy takes it (1 fate point)", partial(_divert_to_decoy, scene, ship)
            )
        )
    if not moves:
        return None
    moves.append(
        Move("yield", "Be taken out", partial(_accept_being_taken_out, scene, hit), drastic=True)
    )
    return Decision(ship, _describe(scene, hit), moves)


def _describe(scene: Scene, hit: Hit) -> str:
    """Return a hit in words, for prompts and the log."""
    return f"{scene.name(Unit(hit.ship, hit.track))}: a hit of {counted(hit.shifts, 'shift')}"


def resolve_unabsorbed(scene: Scene, hit: Hit) -> None:
    """Take out whatever a hit struck, unless the hit is void."""
    if not _is_void(scene, hit):
        scene.say(f"{_describe(scene, hit)}, which is not absorbed.", passed=True)
        losses.take_out(scene, scene[hit.ship], hit.track)
    elif "decoyed" in scene[hit.ship].turn.used:
        scene.say("The decoy draws it off.")


def _accept_being_taken_out(scene: Scene, hit: Hit) -> None:
    """Be taken out by a hit that could have been absorbed."""
    scene.drop_first_pending()
    resolve_unabsorbed(scene, hit)


def _divert_to_decoy(scene: Scene, ship: Ship) -> None:
    """Spend a fate point to have the decoy draw every hit for this exchange."""
    scene.drop_first_pending()
    contests.deploy_decoy(ship)
    ship.turn.used.append("decoyed")
    ship.condition.fate -= 1
    scene.say(f"{ship} spends a fate point, and its decoy draws every hit for this exchange.")


def _absorb(scene: Scene, hit: Hit, way: Absorption) -> None:
    """Tick the boxes and take the consequences of the chosen way."""
    scene.drop_first_pending()
    ship = scene[hit.ship]
    scene.say(f"{_describe(scene, hit)}, absorbed by {way.describe(ship)}.", passed=True)
    is_holed = hit.track == "structure" and (way.box or way.slots)
    if is_holed and ship.sheet.has(PODS) and PODS not in ship.spent:
        ship.spent.append(PODS)
        scene.say(f"Whatever was in {ship}’s cargo pods is lost.")
    for track, box in ((hit.track, way.box), (way.screen, way.screen_box)):
        if box:
            ship.set_boxes(track, [*ship.ticked(track), box])
    scene.queue_next(*(_add_consequence(scene, hit, slot) for slot in way.slots))


def _add_consequence(scene: Scene, hit: Hit, slot: ConsequenceSlot) -> Naming:
    """Add a consequence to the ship, and return the step in which it will be named."""
    ship = scene[hit.ship]
    by = scene.get(hit.by)
    words = SUGGESTED_WORDS.get(hit.track)
    text = words[slot.severity // 2 - 1] if words else f"Mauled {ship.system_name(hit.track)}"
    harms = ship.condition.consequences
    harms.append(Consequence(track=hit.track, severity=slot.severity, extra=slot.extra, text=text))
    ship.suffered += 1
    naming = Naming(ship=ship.id, at=len(harms) - 1, chooser=ship.id, by=hit.by)
    if by and hit.is_melee and hit.track == "systems":
        naming.chooser = by.id
        naming.rival = ship.id
        naming.bids_left = 3
    elif by and not hit.is_melee and by.sheet.has("pin-point-accuracy"):
        naming.rival = by.id
        naming.bids_left = 4
    return naming


def naming_decision(scene: Scene, pending: Naming) -> Decision:
    """Ask a rival whether to bid for the say, or else ask the chooser to name a consequence."""
    ship = scene[pending.ship]
    rival = scene.get(pending.rival)
    harm = ship.condition.consequences[pending.at]
    what = f"{ship}’s {fate.SEVERITIES[harm.severity]} consequence"
    if rival and pending.bids_left and rival.condition.fate:
        concede = Move(
            "let", "Let them name it", partial(setattr, pending, "bids_left", 0), urgent=True
        )
        bid = Move("bid", "Bid a fate point", partial(_bid, scene, pending, rival))
        return Decision(rival, f"{scene[pending.chooser]} is about to name {what}", [concede, bid])
    systems = _systems_to_offer(scene[pending.chooser], ship) if harm.track == "systems" else {}
    is_own_choice = pending.chooser == ship.id
    asks = [Ask("text", "In a few words", initial=harm.text)]
    if systems:
        warning = "" if is_own_choice else "If it has none that works, the choice is its own."
        asks.append(Choice("system", "It disables", options_from(systems), help=warning))
    if harm.severity == fate.EXTREME and ship.design.aspects:
        aspects = [
            Option(str(at), text if is_own_choice else f"Its aspect no. {at + 1}", text)
            for at, text in enumerate(ship.design.aspects)
        ]
        asks.append(Choice("replaces", "It replaces, for good", aspects))
    move = Move(
        "name",
        "Name the consequence",
        partial(_name_consequence, scene, pending),
        asks,
        urgent=True,
    )
    return Decision(scene[pending.chooser], f"{what} needs a name", [move])


def _systems_to_offer(chooser: Ship, ship: Ship) -> dict[str, str]:
    """Return the names of what a Systems consequence could disable, by key.

    A list of what a faction's ship has would give its sheet away, so enemies pick a kind.
    """
    if ship.faction and chooser.side != ship.side:
        return {key: name for key, name in SKILLS.choices if key not in TRACKS} | {
            BRAIN: BRAIN.title()
        }
    return {key: ship.system_name(key) for key in _vulnerable_systems(ship)}


def _vulnerable_systems(ship: Ship) -> Iterator[str]:
    """Return the keys of the working systems that a consequence could still disable."""
    down = {each.system for each in ship.condition.consequences}
    keys = [key for key in sorted((*ship.sheet.slots, BRAIN)) if key not in TRACKS]
    return (key for key in keys if ship.works(key) and key not in down)


def _bid(scene: Scene, pending: Naming, rival: Ship) -> None:
    """Pay a fate point to take the naming of a consequence from the other ship."""
    outbid = scene[pending.chooser]
    rival.condition.fate -= 1
    outbid.winnings += 1
    pending.chooser = rival.id
    pending.rival = outbid.id
    pending.bids_left -= 1
    scene.say(f"{rival} offers {outbid} a fate point for the say.")


def _name_consequence(
    scene: Scene, pending: Naming, text: str, system: str = "", replaces: str = ""
) -> None:
    """Give a consequence its words and its effects. Its attacker gets a free invoke."""
    ship = scene[pending.ship]
    harm = ship.condition.consequences[pending.at]
    harm.text = text or harm.text
    working = [*_vulnerable_systems(ship)]
    found = [key for key in (system, *ship.sheet.slots_with(system)) if key in working]
    if system and not found:
        pending.chooser = ship.id
        pending.bids_left = 0
        scene.say(f"{ship} has no working {ship.system_name(system)}, so the choice is its own.")
        return
    scene.drop_first_pending()
    harm.system = found[0] if found else ""
    harm.replaces = replaces
    disabled = f" {ship.system_name(harm.system)}: disabled." if harm.system else ""
    scene.say(f"{ship} suffers {harm}.{disabled}")
    if by := scene.get(pending.by):
        scene.add_aspect(Aspect(text=harm.text, side=by.side, invokes=1, ships=[ship.name]))
