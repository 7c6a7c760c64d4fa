"""A fight in Machinations, as the tracker sees it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from rules.fights.moves import Ask, Choice, Move, Option, Outlook, named
from rules.fights.roster import Change
from rules.fights.scene import WAITING, Offer
from rules.fights.state import Combatant
from rules.machinations.awards import read_deed
from rules.machinations.combat import (
    aboard,
    actions,
    ammunition,
    attack,
    criticals,
    harm,
    hazards,
    morale,
    muster,
    psionics,
    reminders,
)
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.states import VISIBILITY
from rules.machinations.conditions import CONDITIONS, INJURY_TABLE
from rules.machinations.sheet import PSI_POINTS
from rules.machinations.stats import Save, Stat
from rules.parsing import Json

SURPRISE = {"": "Nobody", "enemies": "The enemy", "crew": "The crew"}
SEEN_OUT = "seen out"


class Skirmish(Arena):
    def opening_asks(self) -> Sequence[Ask]:
        return [Choice("surprised", "Who is surprised", named(SURPRISE)), self._visibility()]

    def open(self, answers: Json) -> None:
        super().open(answers)
        if side := answers["surprised"]:
            self.state.round = 0
            for each in self:
                if each.hostile == (side == "enemies"):
                    self.give(each, "surprised")

    def joined(self, who: Combatant) -> None:
        if self.is_down(who):
            self.give(who, "stable")
        if "invisibility" in self.profile(who).worn:
            self.give(who, "invisible")

    def roll_initiative(self, who: Combatant) -> None:
        """A craft has its pilot's, and a tie goes to the higher bonus."""
        bonus = self.total(aboard.pilot_of(self, who) or who, Stat.INITIATIVE).value
        rolls = not all(each.aboard for each in self.group_of(who))
        face = self.dice(who, "initiative")(20) if rolls else 10
        for each in self.group_of(who):
            each.initiative, each.tiebreak = face + bonus, bonus
        if rolls:
            whose = f"{who}{'’s group' * (len(self.group_of(who)) > 1)}"
            self.say(f"Initiative for {whose}: {face + bonus} (d20 {face}, bonus {bonus:+}).", who)

    def slot(self, who: Combatant) -> tuple[int, ...]:
        craft = self.get(who.aboard) if who.aboard else None
        return super().slot(craft or who)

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

    def begin_round(self) -> None:
        for each in self if self.state.round == 1 else ():
            self.lift(each, "surprised")

    def actions_for(self, who: Combatant) -> int:
        """One of a pilot's two goes on flying. A craft with no crew has a gunner for each gun."""
        its, craft = self.profile(who), self.get(who.aboard)
        self.lift(who, "defending")
        who.marks.pop("flown", None)
        if its.craft:
            aboard.begin_turn(self, who)
            is_idle = self.crew(who) or not criticals.has_power(self, who)
            return 0 if is_idle else max(1, len(its.strikes))
        if not self.can_act(who):
            return int(self.is_dying(who))
        is_flying = bool(craft and who.station == aboard.PILOT and criticals.is_flying(self, craft))
        return 1 + its.attacks + bool(who.has("sped-up")) - is_flying

    def is_spent(self, who: Combatant) -> bool:
        if any(each.aboard == who.id for each in self.acting):
            return False
        is_stopped = not (self.can_act(who) or self.is_dying(who))
        return not who.actions or is_stopped or bool(who.has(WAITING.key))

    def moves_of(self, who: Combatant) -> Iterator[Move]:
        is_craft, craft = self.profile(who).craft, self.get(who.aboard)
        if self.is_dying(who) and not is_craft:
            odds = partial(Outlook, self.save_check(who, Save.TOUGHNESS).odds)
            yield Move(
                "hold-on",
                "Fight for life",
                partial(self._hold_on, who),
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
            yield attack.move(self, who)
            if craft and not self.fate(craft):
                yield from aboard.moves(self, who, craft)
            if sheet := self.sheet(who):
                yield psionics.move(self, who, sheet)
            yield from actions.moves(self, who)
        if not self.fate(who):
            yield actions.saving_throw(self, who)

    def gm_moves(self) -> Iterator[Move]:
        yield from muster.gm_moves(self)
        if self.state.started:
            yield from morale.tests_due(self)
            yield from hazards.gm_moves(self)
            yield Move("visibility", "Visibility", self._set_visibility, [self._visibility()])

    def upkeep(self, who: Combatant) -> None:
        if self.profile(who).craft:
            aboard.upkeep(self, who)
        elif self.is_dying(who) and who.marked("held on") != self.state.round + 1:
            self._hold_on(who)
        hazards.upkeep(self, who)

    def lift(self, who: Combatant, *conditions: str) -> None:
        for key in filter(who.has, conditions):
            who.initiative -= 2 * (key == "sped-up")
            if key in hazards.EXPOSURES:
                hazards.end_exposure(self, who, key)
        super().lift(who, *conditions)

    def react(self) -> None:
        for each in self:
            fate, its = self.fate(each), self.profile(each)
            if not self.is_down(each):
                self.lift(each, "stable")
            if (holder := self.get(each.marked("held-by"))) and not self.can_act(holder):
                self.lift(each, "held")
                del each.marks["held-by"]
            if fate in ("dead", "down") and not each.marked(SEEN_OUT):
                each.mark(SEEN_OUT)
                self.remind(each, reminders.about(its, reminders.WHEN_DEAD))
            if each.item and (change := (fate == "destroyed") - each.marked(SEEN_OUT)):
                each.mark(SEEN_OUT, change)
                self.roster.apply(Change("wrecked", each.item, amount=change))
                if change > 0 and self.crew(each):
                    self.confide(f"{each} had people aboard. Escape pods, or vacuum?")

    def aftermath(self) -> None:
        for each in self:
            if each.character:
                self.lift(each, *hazards.EXPOSURES)
                self._come_round(each)
        ammunition.roll_saves(self)

    def labels(self, who: Combatant) -> list[str]:
        craft, state = self.profile(who).craft, ""
        if self.is_dying(who):
            state = "Breaking up" if craft else "Dying"
        ailing = [
            CONDITIONS[k].name
            for k in self.afflictions(who)
            if who.character and CONDITIONS[k].kind == "Poison"
        ]
        scars = [each.name for each in craft.scars.values()] if craft else []
        return [*filter(None, [state, who.station.title()]), *super().labels(who), *ailing, *scars]

    def figures(self, who: Combatant) -> Iterator[str]:
        its, sheet = self.profile(who), self.sheet(who)
        close, ranged = (
            self.total(who, stat).value for stat in (Stat.CLOSE_DEFENCE, Stat.RANGED_DEFENCE)
        )
        if its.craft:
            yield from (f"Scale {its.scale}", its.craft.speed, f"Defence {ranged}")
        else:
            speed = (its.totals[Stat.SPEED], its.totals[Stat.SPEED] // 2, 0)[
                min(2, who.has("crippled-movement"))
            ]
            yield from (f"Defence {close} close, {ranged} ranged", f"{speed} m")
        if str(its.armour) != "0":
            yield f"Armour {its.armour}"
        if its.shield:
            yield f"Forcefield {max(0, its.shield - who.marked('Forcefield'))}/{its.shield}"
        if sheet and sheet.powers:
            most = sheet.pools[PSI_POINTS].maximum
            yield f"Psi {max(0, most - self.spent(who, PSI_POINTS))}/{most}"

    def reminders(self, who: Combatant) -> list[str]:
        its = self.profile(who)
        tricks = ("overthrust", "cloaking-device", "stealth", "tractor-beam", "repulsor-beam")
        fitted = [extra for extra, _ in its.craft.goods.picked] if its.craft else []
        return [
            *its.notes,
            *reminders.about(its, reminders.ON_ITS_TURN),
            *(f"{extra.name}. {extra.summary}" for extra in fitted if extra.key in tricks),
        ]

    def offers(self) -> list[Offer]:
        """Those who fled, and those who were never seen, are offered but not suggested."""
        beaten: Counter[tuple[str, int, str, str]] = Counter()
        for each in self:
            if (
                each.hostile
                and "called" in each.stats
                and (fate := self.fate(each) or self.is_helpless(each))
            ):
                grade = each.stats.get("block", {}).get("grade", "goon")
                note = "fled" if fate == "fled" else "hidden" if each.hidden else ""
                beaten[each.stats["called"], self.profile(each).level, grade, note] += 1
        offers = []
        for (name, hit_dice, grade, note), count in beaten.items():
            award = {
                "kind": "kill",
                "name": name,
                "hit_dice": hit_dice,
                "count": count,
                "grade": grade,
            }
            offers.append(
                Offer(read_deed(award).label + f" ({note})" * bool(note), award, not note)
            )
        return offers

    def _visibility(self) -> Choice:
        options = [
            Option(str(n), f"{name} ({n})" if n else name, n) for name, n in VISIBILITY.items()
        ]
        return Choice(
            "visibility", "Visibility", options, initial=str(self.state.notes.get("visibility", 0))
        )

    def _set_visibility(self, visibility: int) -> None:
        self.state.notes["visibility"] = visibility
        self.say(
            f"Attacks are now at {visibility} for visibility."
            if visibility
            else "Everything is in plain view."
        )

    def _hold_on(self, who: Combatant) -> None:
        """M20."""
        who.marks |= {"held on": self.state.round + 1, harm.FELL: 1}
        who.actions = 0
        if self.saves(who, Save.TOUGHNESS, "to stay alive"):
            self.becomes(who, "stable")
        else:
            self.set_life(who, self.life(who).current - 1)
            self.announce(
                who,
                f"{who} slips to {self.life(who).current}{', and is dead' * bool(self.fate(who))}.",
            )

    def _come_round(self, who: Combatant) -> None:
        while self.is_dying(who):
            self._hold_on(who)
        if who.marked(harm.FELL) and not self.fate(who):
            injury = INJURY_TABLE.roll(self.dice(who, "permanent injury"))
            self.afflict(who, injury)
            if injury.key == "fatal-injury":
                dice = self.dice(who, "hours to live")
                self.announce(who, f"{who} has {dice(12) + dice(12)} hours to reach a hospital.")
            if self.is_down(who) and injury.key != "comatose":
                hours = self.dice(who, "hours unconscious")(6)
                self.announce(who, f"{who} wakes in {hours} hour{'s' * (hours > 1)}.")
