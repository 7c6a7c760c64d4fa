"""A fight in The Game With No Name, as the tracker sees it (N13). There are no hit points."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.fights.moves import Choice, Move, Option
from rules.fights.scene import Offer
from rules.fights.state import Combatant
from rules.nameless.combat import attacks, blows, riding
from rules.nameless.combat.cast import RATINGS, Cast
from rules.nameless.conditions import HURT

ON_ITS_TURN = (
    *("killer-looks", "scary", "midas-complex", "disabled", "weakness"),
    *("imperceptibility", "demass", "regeneration", "alter-state"),
)


class Brawl(Cast):
    def roll_initiative(self, who: Combatant) -> None:
        figure = self.figure(who)
        quick_draw = who.stats.get("quick-draw", figure.being.points("quick-draw"))
        for each in self.group_of(who):
            each.initiative = quick_draw
            each.tiebreak = figure.value("nimbleness")

    def turn_order_key(self, who: Combatant) -> tuple[int, ...]:
        return who.initiative, who.tiebreak

    def initiative_of(self, who: Combatant) -> str:
        return f"{who.initiative}·" * bool(who.initiative) + str(who.tiebreak)

    def actions_for(self, who: Combatant) -> int:
        return int(not who.has("asleep"))

    def keeps_turn(self, who: Combatant) -> bool:
        """Ties act at the same moment, so one that has just been felled still strikes."""
        return not self.fate(who) or who.marked(blows.FELLED) == self.state.round

    def moves_of(self, who: Combatant) -> Iterator[Move]:
        if who.id in self.state.turn or not (self.fate(who) or who.has("asleep")):
            yield attacks.attack(self, who)
            yield attacks.blast(self, who)
            yield self._shapes(who)
            yield self._switches(who)
            yield riding.move(self, who)
            said = f"{who} does something else."
            yield Move("other", "Something else", partial(self.say, said), cost=1)
        if who.character:
            yield from blows.meddling(self, who)

    def gm_moves(self) -> Iterator[Move]:
        yield from self.recruiting()
        if self.state.started:
            yield attacks.blast(self, None)
            yield from blows.meddling(self, None)

    def on_finish(self) -> None:
        for each in self:
            if each.character and self.fate(each) == "dead":
                self.say(f"{each} is dead, unless a Second Chance undoes it.", each)
            elif "copy" in each.stats and each.out == "dead":
                self.say(f"{each} is dead, which costs a point of Multiply.", each)
            elif self.injuries(each):
                self.say(f"{each} comes out of it hurt.", each)

    def labels(self, who: Combatant) -> list[str]:
        injuries = self.injuries(who)
        ride = riding.of(self, who)
        said = [HURT.name + f" ×{injuries}" * (injuries > 1)] * bool(injuries)
        return [*said, *super().labels(who), *([str(ride)] if ride else [])]

    def figures(self, who: Combatant) -> Iterator[str]:
        figure = self.figure(who)
        yield from (
            f"{r.name} {r.total.value}" for key, r in figure.ratings.items() if key in RATINGS
        )
        if defence := figure.defence.value + riding.armor_of(self, who):
            yield f"Attacks on it at {-defence}"

    def reminders(self, who: Combatant) -> list[str]:
        return self.specials(who, ON_ITS_TURN)

    def _shapes(self, who: Combatant) -> Move:
        figures = self.sheet(who).figures if who.character else {}
        others = [
            Option(key or "own", figure.being.name or "Their own", key)
            for key, figure in figures.items()
            if not figure.being.is_companion and key != who.stats.get("figure", "")
        ]

        def change(shape: str) -> None:
            who.stats["figure"] = shape
            self.roll_initiative(who)
            self.say(f"{who} changes shape.")

        return Move("shape", "Change shape", change, [Choice("shape", "Into", others)])

    def _switches(self, who: Combatant) -> Move:
        def flip(endowment: str) -> None:
            self.add_condition(who, endowment, -who.has(endowment) or 1)
            self.say(f"{who} switches {endowment.title()} {'on' if who.has(endowment) else 'off'}.")

        keys = replace(self.figure(who), switched_on=()).switches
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
        """The book pays nothing for a kill (N17), so these are the GM's to grant."""
        beaten = Counter(c.stats["called"] for c in self.foes if c.out and "called" in c.stats)
        fighters = self.fighters
        offers = []
        for name, count in beaten.items():
            deed = f"Beat {count} × {name}"[:80]
            award = {"kind": "xp", "name": deed, "amount": 1, "each": True, "characters": fighters}
            offers.append(Offer(f"{deed}: a bonus of 1 DP each", award))
        return offers
