"""A fight in The Game With No Name, as the tracker sees it (N13). There are no hit points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.fights.moves import Choice, Move, Option
from rules.fights.scene import Offer
from rules.fights.state import Combatant
from rules.maps.shapes import Segment
from rules.nameless.combat import attacks, blasts, on_the_map, riding, rolled_checks
from rules.nameless.combat.combatants import RATINGS, BaseFight
from rules.nameless.conditions import HURT
from rules.wording import with_count

HAS_WALKED = "has walked"
ON_ITS_TURN = (
    *("killer-looks", "scary", "midas-complex", "disabled", "weakness"),
    *("imperceptibility", "demass", "regeneration", "alter-state"),
)


class NamelessFight(BaseFight):
    """The turn order, the moves and the end of a fight in The Game With No Name."""

    def roll_initiative(self, who: Combatant) -> None:
        """Set its group's place by Quick Draw and then Nimbleness. Nothing is rolled."""
        profile = self.profile(who)
        quick_draw = who.stats.get("quick-draw", profile.creature.strength("quick-draw"))
        for each in self.group_of(who):
            each.initiative = quick_draw
            each.tiebreak = profile.value("nimbleness")

    def turn_order_key(self, who: Combatant) -> tuple[int, ...]:
        """Return its Quick Draw and Nimbleness. All who tie act together."""
        return who.initiative, who.tiebreak

    def initiative_of(self, who: Combatant) -> str:
        """Return its place as the turn order shows it: any Quick Draw, and its Nimbleness."""
        return f"{who.initiative}·{who.tiebreak}" if who.initiative else str(who.tiebreak)

    def actions_for(self, who: Combatant) -> int:
        """Begin its turn with a free move across any map. Return 1, or 0 if it is asleep."""
        who.marks.pop(HAS_WALKED, None)
        return 0 if who.has("asleep") else 1

    def metres_for(self, who: Combatant, actions: int) -> float:
        """Return what is left of its free move, and as far again for its action."""
        move = on_the_map.metres_a_move(self, who)
        return (who.metres_left if who.marked(HAS_WALKED) else move) + actions * move

    def on_walk(self, who: Combatant, legs: Sequence[Segment]) -> bool:
        """Note that its free move has begun. Nothing stops it."""
        who.marks[HAS_WALKED] = 1
        return True

    def keeps_turn(self, who: Combatant) -> bool:
        """Return whether it still finishes its turn. Ties act together, so one just felled does."""
        return not self.fate(who) or who.marked(rolled_checks.FELLED) == self.state.round

    def moves_of(self, who: Combatant) -> Iterator[Move]:
        """Yield its actions and, for a character, its ways to spend karma or a Second Chance."""
        if who.id in self.state.turn or not (self.fate(who) or who.has("asleep")):
            yield attacks.attack_move(self, who)
            yield blasts.area_weapon_move(self, who)
            yield self._change_shape_move(who)
            yield self._switch_endowment_move(who)
            yield riding.vehicle_move(self, who)
            said = f"{who} does something else."
            yield Move("other", "Something else", partial(self.say, said), cost=1)
        if who.character:
            yield from rolled_checks.karma_moves(self, who)

    def gm_moves(self) -> Iterator[Move]:
        """Yield the GM's moves: adding combatants and, once it has started, hazards and karma."""
        yield from self.joining_moves()
        if self.state.started:
            yield blasts.hazard_move(self)
            yield from rolled_checks.karma_moves(self, None)

    def on_finish(self) -> None:
        """Log who is dead or hurt, and what follows from that."""
        for each in self:
            if each.character and self.fate(each) == "dead":
                self.say(f"{each} is dead, unless a Second Chance undoes it.", each)
            elif "copy" in each.stats and each.out == "dead":
                self.say(f"{each} is dead, which costs a point of Multiply.", each)
            elif self.injuries(each):
                self.say(f"{each} comes out of it hurt.", each)

    def labels(self, who: Combatant) -> list[str]:
        """Return its injuries, its conditions and any vehicle that it is in."""
        injuries = self.injuries(who)
        ride = riding.ride_of(self, who)
        said = super().labels(who)
        if injuries:
            said.insert(0, with_count(HURT.name, injuries))
        if ride:
            said.append(str(ride))
        return said

    def figures(self, who: Combatant) -> Iterator[str]:
        """Yield its fighting Ratings and its defence, in short phrases."""
        profile = self.profile(who)
        yield from (
            f"{r.name} {r.total.value}" for key, r in profile.counted.items() if key in RATINGS
        )
        if defence := profile.defence.value + riding.armor_of(self, who):
            yield f"Attacks on it at {-defence}"

    def reminders(self, who: Combatant) -> list[str]:
        """Return its hoses and endowments that may matter on its turn."""
        return self.trait_reminders(who, ON_ITS_TURN) + self.homebrew_reminders(who)

    def _change_shape_move(self, who: Combatant) -> Move:
        """Return the move by which a character takes another of its shapes."""
        profiles = self.sheet(who).profiles if who.character else {}
        others = [
            Option(key or "own", profile.creature.name or "Their own", key)
            for key, profile in profiles.items()
            if not profile.creature.is_companion and key != who.stats.get("figure", "")
        ]

        def change(shape: str) -> None:
            who.stats["figure"] = shape
            self.roll_initiative(who)
            self.say(f"{who} changes shape.")

        return Move("shape", "Change shape", change, [Choice("shape", "Into", others)])

    def _switch_endowment_move(self, who: Combatant) -> Move:
        """Return the move that switches Enlarge, Shrink or Amass on or off."""

        def flip(endowment: str) -> None:
            self.add_condition(who, endowment, -who.has(endowment) if who.has(endowment) else 1)
            self.say(f"{who} switches {endowment.title()} {'on' if who.has(endowment) else 'off'}.")

        keys = replace(self.profile(who), switched_on=()).switches
        options = [
            Option(key, f"{key.title()} {'off' if who.has(key) else 'on'}", key) for key in keys
        ]
        return Move(
            "switch",
            "Switch an endowment",
            flip,
            [Choice("endowment", "Which", options)],
            on_turn=True,
        )

    def offers(self) -> list[Offer]:
        """Return a bonus for each kind of beaten enemy, which the GM may grant.

        The book pays none (N17).
        """
        beaten = Counter(c.stats["called"] for c in self.foes if c.out and "called" in c.stats)
        fighters = self.fighters
        offers = []
        for name, count in beaten.items():
            deed = f"Beat {count} × {name}"[:80]
            award = {"kind": "xp", "name": deed, "amount": 1, "each": True, "characters": fighters}
            offers.append(Offer(f"{deed}: a bonus of 1 DP each", award))
        return offers
