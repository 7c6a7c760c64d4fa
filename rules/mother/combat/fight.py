"""A fight in Mother, as the tracker sees it (H12 to H15)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from rules.errors import Conflict, Fault, Invalid
from rules.explained import Explained
from rules.fights import joining
from rules.fights.joining import new_enemy_asks
from rules.fights.lineup import WAITING
from rules.fights.moves import Ask, Choice, Move, Number, Option, Outlook, Tick, options_from
from rules.fights.roster import Change
from rules.fights.scene import Offer
from rules.fights.state import Combatant
from rules.homebrew.plain_effects import Reminder
from rules.maps.shapes import Segment
from rules.mother import rolls
from rules.mother.build import ENDURANCE
from rules.mother.combat import actions, attacks, eggs, on_the_map, taking_damage, turrets
from rules.mother.combat.combatants import AT_ONCE, ENEMIES_AND_TURRETS, SUITED, BaseFight
from rules.mother.enemy import Enemy
from rules.mother.kit import MASKER
from rules.mother.sheet import RECOVERED
from rules.mother.weapons_and_equipment import DAMAGE_TYPES, EXO_SUIT, EXO_XP, PHYSICAL
from rules.wording import listed


class MotherFight(BaseFight):
    """The turn order, the moves and the end of a fight in Mother."""

    def opening_asks(self) -> Sequence[Ask]:
        """Return the question for the start: whether an enemy at 0 is lost at once."""
        return [Tick(AT_ONCE, "An enemy at 0 endurance is lost at once", initial=True)]

    def on_join(self, who: Combatant) -> None:
        """Roll an enemy's endurance."""
        if enemy := self.enemy(who):
            who.stats[ENDURANCE] = self.roll_dice(who, enemy.endurance, "endurance").value

    def roll_initiative(self, who: Combatant) -> None:
        """Roll initiative for its group. Those who tie all roll a d20, until none do."""
        if who.item:
            return
        self.spend(who, RECOVERED, -1)  # It is a new fight, even for one who leaves it early.
        sheet = self.sheet(who)
        face = self.dice(who, "initiative")(sheet.initiative_die)
        bonus = sheet.totals["initiative"].value
        for each in self.group_of(who):
            each.initiative = face + bonus
            each.marks["rolled"] = 1
        self.say(
            f"Initiative for {who}: {face + bonus} (d{sheet.initiative_die} {face}, {bonus:+}).",
            who,
        )
        while tied := self._tied_with(who):
            for first in tied:
                face = self.dice(first, "tie-break")(20)
                for each in self.group_of(first):
                    each.tiebreak = face

    def _tied_with(self, who: Combatant) -> list[Combatant]:
        """Return the first of each group that shares its initiative and still needs a tie-break."""
        firsts = {
            c.group: c
            for c in reversed([*self])
            if c.marked("rolled") and c.initiative == who.initiative
        }
        breaks = Counter(each.tiebreak for each in firsts.values())
        tied = [
            c
            for c in firsts.values()
            if breaks[c.tiebreak] > 1 or (len(firsts) > 1 and not c.tiebreak)
        ]
        return tied[::-1]

    def turn_order_key(self, who: Combatant) -> tuple[int, ...]:
        """Return its place in the order. A character's turret comes straight after its owner."""
        owner = next((c for c in self if who.item and c.character == who.master), who)
        return *super().turn_order_key(owner), 0 if owner is who else -who.id

    def remove(self, who: Combatant) -> None:
        """Take it out of the fight. A turret is packed away too, or it would only come back."""
        if who.item and (held := self.roster.items.get(who.item)) and held.equipped:
            self.roster.apply(Change("equipped", who.item, amount=-1))
        super().remove(who)

    def on_round_start(self) -> None:
        """Take away the actions that anyone held back in the last round."""
        for each in self:
            if each.has(WAITING.key):
                self.remove_conditions(each, WAITING.key)
                each.actions = 0

    def actions_for(self, who: Combatant) -> int:
        """Begin its turn with any bleeding from a spear, and return its number of actions."""
        if who.has("speared") and self.can_act(who):
            if self.dice(who, "wound: it bleeds on a 1 or a 2")(3) < 3:
                taking_damage.deal(
                    self, who, self.roll_dice(who, "1d2", "damage from the spear"), PHYSICAL
                )
            else:
                self.remove_conditions(who, "speared")
        lost = who.has("reeling")
        self.remove_conditions(who, "reeling")
        who.marks.pop("actions taken", None)
        if turret := self.turret(who):
            foes = (
                c
                for c in self
                if c.hostile != who.hostile and not (self.fate(c) or self.is_hidden(c))
            )
            return 1 if any(foes) and turret.rounds(turret.key) else 0
        if self.struggle(who):
            return 1
        if not any(self.attack_options(who)):
            return 0
        return max(0, self.sheet(who).totals["actions"].value - lost)

    def metres_for(self, who: Combatant, actions: int) -> float:
        """Return how far it can still go in this turn, for so many more actions."""
        return on_the_map.metres_for(self, who, actions)

    def on_walk(self, who: Combatant, legs: Sequence[Segment]) -> bool:
        """Hatch the eggs that it passes. Nothing stops it."""
        on_the_map.hatch_eggs_passed(self, who, legs)
        return True

    def is_turn_used_up(self, who: Combatant) -> bool:
        """Return whether it has no actions left, or is holding them back."""
        return bool(who.has(WAITING.key)) or not who.actions

    def spend_actions(self, who: Combatant, actions: int) -> None:
        """Spend its actions, and note them against any active Adrenaline Boost."""
        super().spend_actions(who, actions)
        who.mark("actions taken", actions)
        for thing in self.sheet(who).kit.at_hand:
            if thing.key == rolls.BOOST and thing.is_active:
                self._boosted_actions[who.id, thing.held.id] += actions

    @cached_property
    def _boosted_actions(self) -> Counter[tuple[int, int]]:
        """Actions to count against an Adrenaline Boost, once they have had the good of it."""
        return Counter()

    def after_event(self) -> None:
        """Wear down Adrenaline Boosts, and add or remove turrets that were set up or packed."""
        for (pk, item), count in self._boosted_actions.items():
            if who := self.get(pk):
                self.add_wear(who, self.sheet(who).kit[item], "uses", count)
        self._boosted_actions.clear()
        if self.state.started and not self.state.over:
            turrets.add_and_remove(self)

    def moves_of(self, who: Combatant) -> Iterator[Move]:
        """Yield the moves that it has in its present state, such as destabilized or netted."""
        if self.fate(who):
            return
        if struggle := self.struggle(who):
            outlook = partial(
                Outlook,
                struggle.odds,
                notes=["That is the chance of reviving unaided, in the end."],
            )
            yield Move(
                "stabilize",
                "Try to stabilize",
                partial(self._stabilize, who),
                cost=1,
                outlook=outlook,
                urgent=True,
            )
            if self.seat.is_gm and not who.character:
                yield Move("lose", "Declare it lost", partial(self._declare_lost, who))
        elif turret := self.turret(who):
            yield turrets.fire_move(self, who, turret)
        elif eggs.among(self, [who]):
            yield Move("hatch", "Hatch", partial(eggs.hatch, self, who))
        elif who.has("netted"):
            yield actions.break_free_move(self, who)
        else:
            yield attacks.attack_move(self, who)
            yield from actions.moves(self, who)

    def gm_moves(self) -> Iterator[Move]:
        """Yield Mother's moves: adding enemies and, once it has started, blasts and damage."""
        enemies = [
            Option(each.key, f"{each.name} ({each.xp} XP)", each, each.group)
            for each in ENEMIES_AND_TURRETS.values()
        ]
        is_first = not any(each.hostile for each in self)
        suited = Tick(SUITED, "In an Exo-Suit", rare=True)
        asks = [Choice("enemy", "Enemy", enemies), *new_enemy_asks(), suited]
        yield Move("add-enemies", "Add enemies", self._add_enemies, asks, urgent=is_first)
        if self.state.started:
            yield from taking_damage.blasts_due(self)
            asks = [
                Number("amount", "Damage", 1, 9999, initial=1),
                Choice("kind", "Type", options_from({kind: kind.title() for kind in DAMAGE_TYPES})),
                Tick("bypass", "It ignores armor"),
                self.ask_for_targets(),
            ]
            yield Move("damage", "Deal damage", self._deal_damage, asks)

    def on_turn_end(self, who: Combatant) -> None:
        """End its throws, toss for stability if it has not, and deal a net's damage."""
        attacks.end_throws(who)
        if (
            self.struggle(who)
            and who.marked("tried") != self.state.round
            and not who.marked("actions taken")
        ):
            self._stabilize(who)
        if who.has("netted") and self.can_act(who):
            taking_damage.deal(
                self, who, self.roll_dice(who, "2d2", "damage from the net"), PHYSICAL
            )

    def on_finish(self) -> None:
        """Refuse to finish too early.

        Otherwise heal the survivors and end passing effects (H14).
        """
        if struggling := [each for each in self.standing if self.struggle(each)]:
            raise Conflict(f"It is not over while anyone is destabilized: {listed(struggling)}.")
        if due := next(taking_damage.blasts_due(self), None):
            raise Conflict(f"One thing is still to be settled: {due.label}.")
        for each in self:
            if (
                each.character
                and not self.struggle(each)
                and each.out in ("", "fled", "surrendered")
            ):
                taking_damage.heal(self, each, self.roll_dice(each, "1d6", "recovery"))
                self.spend(each, RECOVERED, 1 - self.spent(each, RECOVERED))
                for thing in self.sheet(each).kit.things:
                    if thing.is_wearing_off:
                        self.use_up(each, thing)
                        self.say(f"{each}’s {thing.held.name} has worn off.", each)

    def is_beaten(self, who: Combatant) -> bool:
        """Return whether it is out, destabilized, or an enemy whose Exo-Suit has broken."""
        has_lost_its_suit = who.stats.get(SUITED) and not self.sheet(who).kit.exo_suit
        return not self.can_act(who) or bool(has_lost_its_suit)

    def labels(self, who: Combatant) -> list[str]:
        """Return its conditions, after its stability and loss if it is destabilized."""
        struggle = None if self.fate(who) else self.struggle(who)
        said = super().labels(who)
        if not struggle:
            return said
        return [
            "Destabilized",
            f"Stability {struggle.stability}/{struggle.revives_at}",
            f"Loss {struggle.loss}/{struggle.lost_at}",
            *said,
        ]

    def figures(self, who: Combatant) -> Iterator[str]:
        """Yield its abilities, speed, armor and loaded rounds, in short phrases."""
        sheet = self.sheet(who)
        enemy = self.enemy(who)
        if not self.turret(who):
            yield from (sheet.title, f"{self.speed(who)} ft")
        if enemy and enemy.armored:
            yield "Natural Armor"
        for thing in sheet.kit.at_hand:
            if thing.status and (thing.capacities or thing.is_active):
                yield f"{thing.held.name}: {', '.join(thing.status)}"

    def reminders(self, who: Combatant) -> list[str]:
        """Return an enemy's special rules, or a character's Pheromone Masker and homebrew."""
        if enemy := self.enemy(who):
            return [enemy.summary]
        sheet = self.sheet(who)
        wares = sheet.kit.in_effect
        said = [f"{each.name}. {each.summary}" for each in wares if each.key == MASKER]
        for entry in (*(each for each, _ in sheet.traits), *wares):
            said += [f"{entry.name}: {e}" for e in entry.effects if isinstance(e, Reminder)]
        return said

    def offers(self) -> list[Offer]:
        """Return an XP award for each kind of beaten enemy.

        All who fought share it, even the fallen (H4).
        """
        beaten: Counter[tuple[str, bool, str]] = Counter()
        for each in self.foes:
            if (enemy := self.enemy(each)) and (fate := self.fate(each)):
                note = f"{fate}, hidden" if each.hidden else fate
                key = "auto-turret" if enemy.is_homebrew else enemy.key  # All are worth the same.
                beaten[key, fate == "lost" and not each.hidden, note] += 1
        for each in self.foes:
            if each.stats.get(SUITED) and not self.sheet(each).kit.exo_suit:
                note = "broken, hidden" if each.hidden else "broken"
                beaten[EXO_SUIT, not each.hidden, note] += 1
        worth = {key: f"{each.name} at {each.xp} XP" for key, each in ENEMIES_AND_TURRETS.items()}
        worth[EXO_SUIT] = f"Exo-Suit at {EXO_XP} XP"
        return [
            Offer(
                f"{count} × {worth[key]} ({fate})",
                {"kind": "defeat", "enemy": key, "count": count, "characters": self.fighters},
                suggested,
            )
            for (key, suggested, fate), count in beaten.items()
        ]

    def _add_enemies(self, enemy: Enemy, suited: bool, **how: Any) -> None:
        """Add enemies of one kind, in Exo-Suits if they fit in one."""
        if suited and enemy.group not in ("Humans", "Synthetics"):
            raise Invalid(Fault(SUITED, "Only a human or a synthetic fits in an Exo-Suit."))
        joining.add_enemies(
            self, {"enemy": enemy.key} | ({SUITED: 1} if suited else {}), enemy.name, **how
        )

    def _deal_damage(self, amount: int, kind: str, bypass: bool, targets: list[Combatant]) -> None:
        """Deal Mother's chosen damage to each target."""
        for each in targets:
            taking_damage.deal(self, each, Explained.of(("from Mother:", amount)), kind, bypass)

    def _stabilize(self, who: Combatant) -> None:
        """Toss for a point of stability or of loss, which takes its whole turn (H13)."""
        who.actions = 0
        who.marks["tried"] = self.state.round
        if struggle := self.struggle(who):
            taking_damage.set_struggle(
                self, who, struggle.attempt(self.dice(who, "stability: a 2 is good"))
            )

    def _declare_lost(self, who: Combatant) -> None:
        """Take a destabilized enemy out of the fight for good."""
        who.out = "lost"
        self.say(f"{who} is lost.", who)
