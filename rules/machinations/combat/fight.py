"""A fight in Machinations, as the tracker sees it."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from rules.fights.life_and_conditions import ManualCount
from rules.fights.lineup import WAITING
from rules.fights.moves import Ask, Choice, Move, Outlook, options_from
from rules.fights.roster import Change
from rules.fights.scene import Offer
from rules.fights.state import Combatant
from rules.machinations.character.sheet import STABLE
from rules.machinations.combat import (
    actions,
    adding_combatants,
    adding_craft,
    allegiance,
    ammunition,
    area_attacks,
    attack_limit,
    attacks,
    chases,
    craft_crew,
    craft_criticals,
    craft_outcomes,
    crew_checks,
    display,
    dying,
    followers,
    foraging,
    force_walls,
    hazards,
    morale,
    movement,
    piloting,
    reminders,
    sensors,
    taking_damage,
    using_powers,
    visibility,
    xp_awards,
)
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.conditions import (
    CONCEALED,
    FIGHT_CONDITIONS,
    FLED,
    HELD_BY,
    METRES_PREFIX,
    POSITIONS,
    POWER_LEVEL_PREFIX,
    QUICKENING,
    STACKING_PREFIXES,
)
from rules.machinations.combat.followers import Follower
from rules.machinations.combat.powers import mindbolt
from rules.machinations.content.stats import Save, Stat
from rules.maps.shapes import Segment
from rules.parsing import Json
from rules.wording import listed

SURPRISE = {"": "Nobody", "enemies": "The enemy", "crew": "The crew"}
DEATH_HANDLED = "seen out"
"""The mark of one whose death or destruction has been dealt with."""


class MachinationsFight(BaseFight):
    """The turn order, the moves and the end of a fight in Machinations."""

    def opening_asks(self) -> Sequence[Ask]:
        """Return the questions for the start: who is surprised, and the visibility."""
        return [
            Choice("surprised", "Who is surprised", options_from(SURPRISE)),
            visibility.ask_visibility(self),
        ]

    def on_start(self, answers: Json) -> None:
        """Note the visibility, and give a surprised side a round in which it cannot act."""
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

    @cached_property
    def _followers(self) -> dict[tuple[int | None, str], Follower]:
        return {(each.master, each.tag): each for each in followers.all_followers(self)}

    def _record_of(self, who: Combatant, pool: str) -> Follower | None:
        """Return the follower whose own record keeps this pool, if the crew still has it."""
        if pool in followers.LASTING and who.stats.get(followers.KEEPS_WOUNDS):
            return self._followers.get((who.master, who.stats.get("tag", "")))
        return None

    def spent(self, who: Combatant, key: str) -> int:
        """Return how much of a pool is used. A follower's wounds are on its own record."""
        follower = self._record_of(who, key)
        return follower.spent(self.roster, key) if follower else super().spent(who, key)

    def spend(self, who: Combatant, key: str, amount: int) -> None:
        """Use more of a pool. The fight keeps a follower's count too, in case it is sent away."""
        if follower := self._record_of(who, key):
            follower.spend(self.roster, key, max(amount, -self.spent(who, key)))
            who.mark(key, self.spent(who, key) - who.marked(key))
        else:
            super().spend(who, key, amount)

    def roll_initiative(self, who: Combatant) -> None:
        """Roll a d20 for its group.

        A craft has its pilot's bonus, and the higher bonus wins a tie.
        """
        bonus = self.total(piloting.pilot_of(self, who) or who, Stat.INITIATIVE).value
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
        """Return its place in the order, which for someone aboard is the craft's."""
        craft = self.get(who.aboard) if who.aboard else None
        return super().turn_order_key(craft or who)

    @property
    def order(self) -> list[Combatant]:
        """Those whom this seat can see, in turn order.

        A crew follows its craft, the pilot first.
        """
        listed = super().order
        ordered = []
        for first in listed:
            if not any(craft.id == first.aboard for craft in listed):
                crew = [each for each in listed if each.aboard == first.id]
                crew.sort(key=lambda each: each.station != piloting.PILOT)
                ordered += [first, *crew]
        return ordered

    def takes_turns(self, who: Combatant) -> bool:
        """Return whether it is in the fight and not surprised."""
        return not (self.fate(who) or who.has("surprised"))

    def on_round_start(self) -> None:
        """End surprise, once the round of surprise is over."""
        if self.state.round:
            for each in self:
                self.remove_conditions(each, "surprised")

    def actions_for(self, who: Combatant) -> int:
        """Begin its turn, and return its number of actions.

        One of a pilot's two goes on flying. A craft with no crew has an action for each gun.
        """
        profile = self.profile(who)
        craft = self.get(who.aboard)
        self.remove_conditions(who, "defending")
        who.marks.pop(piloting.FLOWN, None)
        attack_limit.begin_turn(who)
        if profile.craft:
            craft_crew.begin_turn(self, who)
            is_idle = self.crew(who) or not craft_criticals.has_power(self, who)
            return 0 if is_idle else max(1, len(profile.strikes))
        if not self.can_act(who):
            return 1 if self.is_dying(who) else 0
        count = 1 + profile.attacks
        if who.has("sped-up"):
            count += 1
        if craft and who.station == piloting.PILOT and craft_criticals.is_flying(self, craft):
            count -= 1
        return count

    def metres_for(self, who: Combatant, actions: int) -> float:
        """Return how far it can still go in this turn, for so many more actions."""
        return movement.metres_for(self, who, actions)

    def on_walk(self, who: Combatant, legs: Sequence[Segment]) -> bool:
        """Break away from any melee that it leaves, and return whether it is still on its feet."""
        return movement.set_off(self, who, legs[-1].end)

    def lose_life(self, who: Combatant, points: int) -> None:
        taking_damage.lose_hit_points(self, who, points)

    def is_turn_used_up(self, who: Combatant) -> bool:
        """Return whether its turn ends unasked.

        It waits for a Mindbolt, and a craft for its crew.
        """
        if mindbolt.is_waiting(who) or any(each.aboard == who.id for each in self.acting):
            return False
        is_stopped = not (self.can_act(who) or self.is_dying(who))
        return not who.actions or is_stopped or bool(who.has(WAITING.key))

    def moves_of(self, who: Combatant) -> Iterator[Move]:
        """Yield the moves that it has in its present state, such as dying, held or aboard."""
        is_craft = self.profile(who).craft
        craft = self.get(who.aboard)
        if mindbolt.is_waiting(who):
            yield from mindbolt.moves(self, who)
        elif self.is_dying(who) and not is_craft:
            odds = partial(Outlook, self.save_check(who, Save.TOUGHNESS).odds)
            yield Move(
                "hold-on",
                "Fight for life",
                partial(dying.roll_to_stay_alive, self, who),
                cost=1,
                outlook=odds,
                urgent=True,
            )
        elif who.has("held") and self.can_act(who):
            yield actions.break_free_move(self, who)
        elif is_craft:
            if craft_criticals.has_power(self, who) and not self.crew(who):
                yield attacks.attack_move(self, who)
            if self.can_act(who) and not self.crew(who):
                yield from craft_crew.moves(self, who, who)
        elif self.can_act(who):
            if attack_limit.can_attack(self, who):
                yield attacks.attack_move(self, who)
            if craft and not self.fate(craft):
                yield from craft_crew.moves(self, who, craft)
            if self.profile(who).powers:
                yield using_powers.use_power_move(self, who)
            yield from actions.moves(self, who)
        if not self.fate(who):
            yield actions.saving_throw_move(self, who)
            if who.has("luck"):
                yield actions.spend_luck_move(self, who)

    def gm_moves(self) -> Iterator[Move]:
        """Yield the GM's moves: adding combatants and, once it has started, morale and hazards."""
        yield from adding_combatants.gm_moves(self)
        yield from adding_craft.gm_moves(self)
        if self.state.started:
            yield from morale.morale_moves(self)
            yield from craft_criticals.breach_moves(self)
            yield from hazards.gm_moves(self)
            yield from crew_checks.gm_moves(self)
            yield foraging.forage_move(self)
            yield Move(
                "visibility",
                "Visibility",
                partial(visibility.set_visibility, self),
                [visibility.ask_visibility(self)],
            )

    def refusal_reason(self, who: Combatant, move: str) -> str:
        """Return why it cannot attack, if it has no attack left or no target that it can find."""
        if move == "attack" and self.can_act(who) and not self.targets(who):
            return f"{who} has no target within reach."
        if move == "attack" and self.can_act(who) and not attack_limit.can_attack(self, who):
            return f"{who} has no attack left this turn (ruling M27)."
        return ""

    def on_turn_end(self, who: Combatant) -> None:
        """Deal any undivided Mindbolt, roll for the dying, apply hazards, and let a craft flee."""
        mindbolt.share_evenly(self, who)
        if self.profile(who).craft:
            craft_crew.end_turn(self, who)
        elif self.is_dying(who) and who.marked(dying.LAST_SAVE_ROUND) != self.state.round + 1:
            dying.roll_to_stay_alive(self, who)
        area_attacks.burst_full_shield(self, who)
        allegiance.end_turn(self, who)
        hazards.end_turn(self, who)
        if self.profile(who).craft:
            chases.end_turn(self, who)

    def add_condition(self, who: Combatant, condition: str, count: int = 1, turns: int = 0) -> None:
        """Give it a condition. Positions replace each other, and only some conditions add up."""
        if condition == STABLE and who.character:
            self.spend(who, STABLE, 1 - self.spent(who, STABLE))
            return
        if condition in POSITIONS:
            self.remove_conditions(who, *POSITIONS)
        if (
            condition in FIGHT_CONDITIONS
            and not condition.startswith(STACKING_PREFIXES)
            and who.has(condition)
        ):
            count = 0
        if condition in CONCEALED and sensors.hides_from_players(self, who):
            who.hidden = True
        if condition in QUICKENING:
            who.initiative += 2 * count
        super().add_condition(who, condition, count, turns)

    def remove_conditions(self, who: Combatant, *conditions: str) -> None:
        """Take conditions off it, with any Initiative, exposure, side or wall that they gave."""
        if STABLE in conditions and who.character:
            self.spend(who, STABLE, -1)
        for key in filter(who.has, conditions):
            if key in QUICKENING:
                who.initiative -= 2
            who.marks.pop(POWER_LEVEL_PREFIX + key, None)
            who.marks.pop(METRES_PREFIX + key, None)
            if key in allegiance.TAKEN_OVER:
                allegiance.give_back(who)
            if key == force_walls.WALL:
                force_walls.take_down(self, who)
            if key in hazards.EXPOSURES:
                hazards.end_exposure(self, who, key)
        super().remove_conditions(who, *conditions)

    def remove(self, who: Combatant) -> None:
        """Take it out of the fight, after dealing any Mindbolt that it has not divided.

        The crew of a craft that has fled stay fled, except any whose wounds have yet to be rolled.
        """
        mindbolt.share_evenly(self, who)
        self.remove_conditions(who, force_walls.WALL)
        craft_outcomes.note(self, [who])
        for each in [each for each in self if each.aboard == who.id and who.out == FLED]:
            if not (self.is_down(each) or each.marked(taking_damage.FELL)):
                each.out = self.fate(each)
        super().remove(who)

    def after_event(self) -> None:
        """Bring everyone up to date: release holds, note deaths and empty destroyed craft."""
        for each in filter(self.fate, self):
            mindbolt.share_evenly(self, each)
            self.remove_conditions(each, force_walls.WALL, *allegiance.TAKEN_OVER)
        for each in self:
            fate = self.fate(each)
            if not self.is_down(each):
                self.remove_conditions(each, STABLE)
            if (holder := self.get(each.marked(HELD_BY))) and not self.can_act(holder):
                self.remove_conditions(each, "held")
                del each.marks[HELD_BY]
            if not each.has("held"):
                self.remove_conditions(each, "engulfed")
            if fate in ("dead", "down") and not each.marked(DEATH_HANDLED):
                each.mark(DEATH_HANDLED)
                for text in reminders.about(self, each, reminders.WHEN_DEAD):
                    self.prompt_gm(f"Is that the end of {each}? {text}")
            wrecked = 1 if fate == "destroyed" else 0
            if each.item and (change := wrecked - each.marked(DEATH_HANDLED)):
                each.mark(DEATH_HANDLED, change)
                self.roster.apply(Change("wrecked", each.item, amount=change))
            if fate == "destroyed" and (crew := self.crew(each)):
                self.prompt_gm(f"{each} had people aboard. Escape pods, or vacuum?")
                for hand in crew:
                    hand.aboard = None
                    hand.station = ""
                    hand.initiative = each.initiative
                    hand.position = each.position
        for each in self:
            if self.profile(each).craft:
                craft_crew.after_event(self, each)

    def on_finish(self) -> None:
        """Roll what is left for each character, and then the Ammo Saves."""
        for each in self:
            mindbolt.share_evenly(self, each)
            allegiance.end_fight(self, each)
        self.is_ending = True
        ward = dying.AfterFightCare(self)
        for each in self:
            if self.profile(each).craft:
                craft_crew.end_fight(self, each)
            if each.character:
                self._finish_for(each, ward)
        ammunition.roll_saves(self, [*self])
        self.is_ending = False
        craft_outcomes.note(self, self)

    def pending_rolls(self, who: Combatant) -> list[str]:
        """Return what the end of the fight would still roll for it, in short phrases."""
        is_alive = bool(who.character) and not self.fate(who)
        due = {
            "saves to stay alive": is_alive and self.is_dying(who),
            "a permanent injury": is_alive
            and (self.is_dying(who) or who.marked(taking_damage.FELL)),
            "saves against poison": is_alive and self.afflictions_of_kind(who, "Poison"),
            "saves against lasting harm": is_alive and any(map(who.has, hazards.EXPOSURES)),
            "Ammo Saves": ammunition.fired_by(self, [who]),
        }
        return [what for what, is_due in due.items() if is_due]

    def make_pending_rolls(self, who: Combatant) -> None:
        """Roll its poisons, its dying, its injury and its Ammo Saves now."""
        if who.character:
            self._finish_for(who, dying.AfterFightCare(self))
        ammunition.roll_saves(self, [who])

    def _finish_for(self, who: Combatant, ward: dying.AfterFightCare) -> None:
        """Play out a character's poisons and dying, and say what still needs treatment."""
        hazards.end_fight(self, who)
        ward.stabilise(who)
        ailing = [self.condition_name(key) for key in hazards.UNTREATED if who.has(key)]
        if ailing and not self.fate(who):
            self.say(f"{who} still needs seeing to: {listed(ailing)}.", who)

    def labels(self, who: Combatant) -> list[str]:
        return display.labels(self, who, super().labels(who))

    def figures(self, who: Combatant) -> Iterator[str]:
        return display.figures(self, who)

    def reminders(self, who: Combatant) -> list[str]:
        return display.turn_reminders(self, who)

    def manual_counts(self, who: Combatant) -> Iterator[ManualCount]:
        return display.manual_counts(self, who)

    def offers(self) -> list[Offer]:
        return xp_awards.offers(self)
