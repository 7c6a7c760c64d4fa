"""A fight in Machinations, as the tracker sees it."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.fights.counts import ManualCount
from rules.fights.lineup import WAITING
from rules.fights.moves import Ask, Choice, Move, Outlook, options_from
from rules.fights.roster import Change
from rules.fights.scene import Offer
from rules.fights.state import Combatant
from rules.machinations.character.sheet import STABLE
from rules.machinations.combat import (
    aboard,
    actions,
    ammunition,
    attack,
    criticals,
    dying,
    foraging,
    harm,
    hazards,
    mindbolt,
    morale,
    muster,
    pace,
    psionics,
    readout,
    reminders,
    sight,
    spoils,
)
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.states import (
    COUNTED,
    HELD_BY,
    LAID,
    POSITIONS,
    QUICKENING,
    STATES,
)
from rules.machinations.content.stats import Save, Stat
from rules.parsing import Json
from rules.wording import listed

SURPRISE = {"": "Nobody", "enemies": "The enemy", "crew": "The crew"}
SEEN_OUT = "seen out"


class Skirmish(Arena):
    def opening_asks(self) -> Sequence[Ask]:
        return [Choice("surprised", "Who is surprised", options_from(SURPRISE)), sight.ask(self)]

    def on_start(self, answers: Json) -> None:
        super().on_start(answers | answers["visibility"].notes)
        for each in self:
            self.on_join(each)
        if side := answers["surprised"]:
            self.state.round = 0
            for each in self:
                if each.hostile == (side == "enemies"):
                    self.add_condition(each, "surprised")

    def on_join(self, who: Combatant) -> None:
        """Set the conditions that it arrives with.

        This runs again at the start, since a prepared fight may have waited through another.
        """
        if self.state.started and self.is_dying(who):
            self.add_condition(who, STABLE)
        if "invisibility" in self.profile(who).worn:
            self.add_condition(who, "invisible")

    def roll_initiative(self, who: Combatant) -> None:
        """A craft has its pilot's, and a tie goes to the higher bonus."""
        bonus = self.total(aboard.pilot_of(self, who) or who, Stat.INITIATIVE).value
        rolls = not all(each.aboard for each in self.group_of(who))
        face = self.dice(who, "initiative")(20) if rolls else 10
        for each in self.group_of(who):
            each.initiative = face + bonus
            each.tiebreak = bonus
        if rolls:
            group = self.group_of(who)
            first, *others = [each for each in group if not self.is_hidden(each)] or group
            whose = f"{first}’s group" if others else first
            rolled = f"{face + bonus} (d20 {face}, bonus {bonus:+})"
            self.say(f"Initiative for {whose}: {rolled}.", first)

    def turn_order_key(self, who: Combatant) -> tuple[int, ...]:
        craft = self.get(who.aboard) if who.aboard else None
        return super().turn_order_key(craft or who)

    @property
    def order(self) -> list[Combatant]:
        """A crew follows its craft, the pilot first."""
        listed = super().order
        return [
            each
            for first in listed
            if not any(craft.id == first.aboard for craft in listed)
            for each in (
                first,
                *sorted(
                    (c for c in listed if c.aboard == first.id),
                    key=lambda c: c.station != aboard.PILOT,
                ),
            )
        ]

    def takes_turns(self, who: Combatant) -> bool:
        return not (self.fate(who) or who.has("surprised"))

    def on_round_start(self) -> None:
        for each in self if self.state.round else ():
            self.remove_conditions(each, "surprised")

    def actions_for(self, who: Combatant) -> int:
        """One of a pilot's two goes on flying. A craft with no crew has a gunner for each gun."""
        its = self.profile(who)
        craft = self.get(who.aboard)
        self.remove_conditions(who, "defending")
        who.marks.pop("flown", None)
        pace.begin_turn(who)
        if its.craft:
            aboard.begin_turn(self, who)
            is_idle = self.crew(who) or not criticals.has_power(self, who)
            return 0 if is_idle else max(1, len(its.strikes))
        if not self.can_act(who):
            return int(self.is_dying(who))
        is_flying = bool(craft and who.station == aboard.PILOT and criticals.is_flying(self, craft))
        return 1 + its.attacks + bool(who.has("sped-up")) - is_flying

    def is_turn_used_up(self, who: Combatant) -> bool:
        if mindbolt.is_waiting(who) or any(each.aboard == who.id for each in self.acting):
            return False
        is_stopped = not (self.can_act(who) or self.is_dying(who))
        return not who.actions or is_stopped or bool(who.has(WAITING.key))

    def moves_of(self, who: Combatant) -> Iterator[Move]:
        is_craft = self.profile(who).craft
        craft = self.get(who.aboard)
        if mindbolt.is_waiting(who):
            yield from mindbolt.moves(self, who)
        elif self.is_dying(who) and not is_craft:
            odds = partial(Outlook, self.save_check(who, Save.TOUGHNESS).odds)
            yield Move(
                "hold-on",
                "Fight for life",
                partial(dying.hold_on, self, who),
                cost=1,
                outlook=odds,
                urgent=True,
            )
        elif who.has("held") and self.can_act(who):
            yield actions.struggle(self, who)
        elif is_craft:
            if criticals.has_power(self, who) and not self.crew(who):
                yield attack.move(self, who)
        elif self.can_act(who):
            if pace.can_attack(self, who):
                yield attack.move(self, who)
            if craft and not self.fate(craft):
                yield from aboard.moves(self, who, craft)
            if sheet := self.sheet(who):
                yield psionics.move(self, who, sheet)
            yield from actions.moves(self, who)
        if not self.fate(who):
            yield actions.saving_throw(self, who)
            if who.has("luck"):
                yield actions.luck(self, who)

    def gm_moves(self) -> Iterator[Move]:
        yield from muster.gm_moves(self)
        if self.state.started:
            yield from morale.tests_due(self)
            yield from criticals.breaches(self)
            yield from hazards.gm_moves(self)
            yield foraging.move(self)
            yield Move("visibility", "Visibility", partial(sight.change, self), [sight.ask(self)])

    def refusal_reason(self, who: Combatant, move: str) -> str:
        if move == "attack" and self.can_act(who) and not pace.can_attack(self, who):
            return f"{who} has no attack left this turn (M27)."
        return ""

    def on_turn_end(self, who: Combatant) -> None:
        mindbolt.share_evenly(self, who)
        if self.profile(who).craft:
            aboard.upkeep(self, who)
        elif self.is_dying(who) and who.marked(dying.HELD_ON) != self.state.round + 1:
            dying.hold_on(self, who)
        hazards.upkeep(self, who)

    def add_condition(self, who: Combatant, condition: str, count: int = 1, turns: int = 0) -> None:
        if condition == STABLE and who.character:
            self.spend(who, STABLE, 1 - self.spent(who, STABLE))
            return
        if condition in POSITIONS:
            self.remove_conditions(who, *POSITIONS)
        if condition in STATES and not condition.startswith(COUNTED) and who.has(condition):
            count = 0
        who.initiative += 2 * count * (condition in QUICKENING)
        super().add_condition(who, condition, count, turns)

    def remove_conditions(self, who: Combatant, *conditions: str) -> None:
        if STABLE in conditions and who.character:
            self.spend(who, STABLE, -1)
        for key in filter(who.has, conditions):
            who.initiative -= 2 * (key in QUICKENING)
            who.marks.pop(LAID + key, None)
            if key in hazards.EXPOSURES:
                hazards.end_exposure(self, who, key)
        super().remove_conditions(who, *conditions)

    def remove(self, who: Combatant) -> None:
        mindbolt.share_evenly(self, who)
        super().remove(who)

    def after_event(self) -> None:
        for each in filter(self.fate, self):
            mindbolt.share_evenly(self, each)
        for each in self:
            fate = self.fate(each)
            if not self.is_down(each):
                self.remove_conditions(each, STABLE)
            if (holder := self.get(each.marked(HELD_BY))) and not self.can_act(holder):
                self.remove_conditions(each, "held")
                del each.marks[HELD_BY]
            if not each.has("held"):
                self.remove_conditions(each, "engulfed")
            if fate in ("dead", "down") and not each.marked(SEEN_OUT):
                each.mark(SEEN_OUT)
                self.remind(each, reminders.about(self, each, reminders.WHEN_DEAD))
            if each.item and (change := (fate == "destroyed") - each.marked(SEEN_OUT)):
                each.mark(SEEN_OUT, change)
                self.roster.apply(Change("wrecked", each.item, amount=change))
            if fate == "destroyed" and (crew := self.crew(each)):
                self.tell_gm(f"{each} had people aboard. Escape pods, or vacuum?")
                for hand in crew:
                    hand.aboard = None
                    hand.station = ""
                    hand.initiative = each.initiative

    def on_finish(self) -> None:
        for each in self:
            mindbolt.share_evenly(self, each)
        ward = dying.Ward(self)
        for each in self:
            criticals.warn(self, each)
            if each.character:
                self._see_to(each, ward)
        ammunition.roll_saves(self, [*self])

    def pending_rolls(self, who: Combatant) -> list[str]:
        is_alive = bool(who.character) and not self.fate(who)
        due = {
            "saves to stay alive": is_alive and self.is_dying(who),
            "a permanent injury": is_alive and (self.is_dying(who) or who.marked(harm.FELL)),
            "saves against poison": is_alive and self.ailing(who, "Poison"),
            "saves against lasting harm": is_alive and any(map(who.has, hazards.EXPOSURES)),
            "Ammo Saves": ammunition.fired_by(self, [who]),
        }
        return [what for what, is_due in due.items() if is_due]

    def make_pending_rolls(self, who: Combatant) -> None:
        if who.character:
            self._see_to(who, dying.Ward(self))
        ammunition.roll_saves(self, [who])

    def _see_to(self, who: Combatant, ward: dying.Ward) -> None:
        hazards.run_their_course(self, who)
        ward.bring_round(who)
        ailing = [self.condition_name(key) for key in hazards.UNTREATED if who.has(key)]
        if ailing and not self.fate(who):
            self.say(f"{who} still needs seeing to: {listed(ailing)}.", who)

    def labels(self, who: Combatant) -> list[str]:
        return readout.labels(self, who, super().labels(who))

    def figures(self, who: Combatant) -> Iterator[str]:
        return readout.figures(self, who)

    def reminders(self, who: Combatant) -> list[str]:
        return readout.on_its_turn(self, who)

    def manual_counts(self, who: Combatant) -> Iterator[ManualCount]:
        return readout.dials(self, who)

    def offers(self) -> list[Offer]:
        return spoils.offers(self)
