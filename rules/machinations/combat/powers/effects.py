"""Which function carries out each kind of effect, and the further questions that some ask."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rules.fights.moves import Ask, Choice, Number, Tick, ask_modifier, asks_among, options_from
from rules.fights.positions import BLAST, RANGE, WALLS
from rules.fights.state import Combatant
from rules.machinations.combat import areas, force_walls
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.powers import harming, healing, lasting, minds, moving
from rules.machinations.combat.powers.casting import USUAL_KILOS, Casting
from rules.machinations.content import power_effects as do
from rules.maps.shapes import MOST_METRES


class Handler(NamedTuple):
    """How a fight treats one kind of effect."""

    apply: Callable[[Any, Casting], None]
    check: Callable[[Any, Casting], None] | None = None
    """Raises `Invalid` for a use that cannot work, before anything is paid or rolled."""
    takes_a_place: bool = False
    needs_a_target: bool = True
    """Without this, it happens even if nobody was chosen."""


HANDLERS: Mapping[type[do.PowerEffect], Handler] = {
    do.Prompt: Handler(minds.prompt, needs_a_target=False),
    do.Damage: Handler(harming.damage),
    do.Quake: Handler(harming.quake, takes_a_place=True, needs_a_target=False),
    do.Slay: Handler(harming.slay),
    do.Heal: Handler(healing.heal),
    do.Purge: Handler(healing.purge),
    do.Meditate: Handler(healing.meditate),
    do.EndFear: Handler(healing.end_fear),
    do.RaiseDead: Handler(healing.raise_dead, healing.check_corpses),
    do.Give: Handler(lasting.give),
    do.Afflict: Handler(lasting.afflict),
    do.Bind: Handler(lasting.bind),
    do.LendLevels: Handler(lasting.lend_levels),
    do.ExtraTurns: Handler(lasting.extra_turns),
    do.Sustain: Handler(lasting.sustain, needs_a_target=False),
    do.Jam: Handler(lasting.jam),
    do.CancelPower: Handler(lasting.cancel_power),
    do.MakePermanent: Handler(lasting.make_permanent),
    do.Weather: Handler(lasting.change_weather),
    do.SensePsi: Handler(minds.sense_psi),
    do.Charm: Handler(minds.charm),
    do.SwapMinds: Handler(minds.swap_minds, minds.check_pair),
    do.Carry: Handler(moving.carry, moving.check_carry, takes_a_place=True),
    do.Step: Handler(moving.step, moving.check_step, takes_a_place=True),
    do.Teleport: Handler(
        moving.teleport, moving.check_teleport, takes_a_place=True, needs_a_target=False
    ),
    do.Wall: Handler(moving.raise_wall, moving.check_wall, takes_a_place=True),
}


def further_asks(scene: BaseFight, who: Combatant) -> Sequence[Ask]:
    """Return the questions, besides the power and its targets, that any of its powers needs."""
    powers = scene.profile(who).powers
    effects = [effect for power in powers for effect in power.effects]
    kinds = {type(each) for each in effects}
    takes_a_place = any(HANDLERS[kind].takes_a_place for kind in kinds)
    takes_a_place |= any(power.aim is do.Aim.AREA for power in powers)
    draws_a_wall = do.Wall in kinds and scene.ruling_map
    weathers = options_from(lasting.WEATHERS)
    return asks_among(
        *(areas.ask_for_place(scene, who) if takes_a_place else ()),
        scene.seat.is_gm
        and any(each.affects is do.Affects.PLANTS for each in powers)
        and Tick("plants", "For Psi-Growth, those ticked are all plant life", rare=True),
        any(each.save for each in powers) and ask_modifier(help="To their saves.", rare=True),
        any(isinstance(each, do.Carry) and each.kilos_a_level for each in effects)
        and Number("kilos", "Weight to lift, in kg", 1, 9999, initial=USUAL_KILOS, rare=True),
        draws_a_wall and Choice("shape", "Wall", options_from(force_walls.SHAPES), rare=True),
        draws_a_wall
        and Number(
            "length", "Wall’s length", 0, MOST_METRES, help="In metres. 0 is the most.", rare=True
        ),
        do.Weather in kinds and Choice("weather", "Visibility after a storm", weathers, rare=True),
        scene.ask_what_to_ignore(RANGE, WALLS, BLAST),
    )
