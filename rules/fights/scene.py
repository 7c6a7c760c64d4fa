"""A fight in progress: who is in it, whose turn it is, and who is told what."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rules.catalogue import Catalogue, Entry
from rules.dice import Roller, rolling_for
from rules.errors import Conflict
from rules.fights.moves import Ask, Choice, Move, Number, Option, Several, Tick
from rules.fights.names import UNSEEN, free_names, number_newcomers
from rules.fights.roster import Change, Roster
from rules.fights.state import Combatant, State, plus
from rules.parsing import Json

MOST_COMBATANTS = 60
MOST_BEATEN = 500
WAITING = Entry("waiting", "Waiting", "Can spend the actions that are left at any moment.")


@dataclass(frozen=True)
class Seat:
    """Who is looking at the fight, or acting in it."""

    roll: Roller
    is_gm: bool = True
    own: Collection[int] = ()
    """The ids of the characters, or of the ships, that it runs."""
    house: Roller | None = None
    """Rolls for the combatants that this seat does not run."""
    draw: Roller | None = None
    """Draws the ids of new enemies, so that nobody with real dice is asked for one."""


class Line(NamedTuple):
    text: str
    told: str
    """What the players read instead, if anything."""


class Life(NamedTuple):
    current: int
    maximum: int
    minimum: int = 0


class Dial(NamedTuple):
    label: str
    value: int
    most: int
    turn: Callable[[int], object]


class Offer(NamedTuple):
    label: str
    award: Json
    suggested: bool = True


class Scene(ABC):
    """Each step of a fight makes one, changes its `state` and `roster`, and stores those."""

    CONDITIONS: ClassVar[Catalogue[Entry]]
    OUTS: ClassVar[Sequence[str]]
    """The ways of leaving a fight. The first is death."""
    POOL: ClassVar[tuple[str, str]] = ("", "")
    """The key and the name of what damage comes off, if anything."""
    ORDER: ClassVar[tuple[str, str]] = ("Initiative", "Tie-break")

    def __init__(self, state: State, roster: Roster, seat: Seat) -> None:
        self.state = state
        self.roster = roster
        self.seat = seat
        self.lines: list[Line] = []
        self.actor: Combatant | None = None

    # What each game says for itself

    @abstractmethod
    def roll_initiative(self, who: Combatant) -> None: ...

    @abstractmethod
    def actions_for(self, who: Combatant) -> int:
        """Asked once, as its turn begins."""

    @abstractmethod
    def moves_of(self, who: Combatant) -> Iterable[Move]: ...

    @abstractmethod
    def gm_moves(self) -> Iterable[Move]:
        """Adding enemies, and whatever else is no one combatant's doing."""

    @abstractmethod
    def figures(self, who: Combatant) -> Iterable[str]:
        """Its statistics, in short phrases."""

    @abstractmethod
    def reminders(self, who: Combatant) -> Iterable[str]:
        """What the tracker does not apply, and might matter on its turn."""

    @abstractmethod
    def offers(self) -> list[Offer]:
        """What the defeated are worth."""

    def life(self, who: Combatant) -> Life | None:
        return None

    def dials(self, who: Combatant) -> Iterable[Dial]:
        """The game's own figures, for the GM to set by hand."""
        return ()

    def kill(self, who: Combatant) -> None:
        """Make its sheet agree with the first of `OUTS`."""
        if life := self.life(who):
            self.set_life(who, life.minimum)

    def fate(self, who: Combatant) -> str:
        """How it left the fight, or nothing while it is still in."""
        return who.out

    def put_out(self, who: Combatant, how: str) -> None:
        """Take it out of the fight by one of `OUTS`, or with none put it back in.

        A character's death goes on its sheet instead, so that healing there brings it back.
        """
        who.out = how
        if who.character and how == self.OUTS[0]:
            self.kill(who)
            who.out = ""

    def way_out(self, who: Combatant) -> str:
        """Return which of `OUTS` the Set by hand form starts at, or nothing if it is still in."""
        return who.out

    def is_beaten(self, who: Combatant) -> bool:
        return bool(self.fate(who))

    def loose_ends(self, who: Combatant) -> list[str]:
        """What the end of the fight would still roll for it, in short phrases."""
        return []

    def settle(self, who: Combatant) -> None:
        """Roll its `loose_ends`."""
        return

    def labels(self, who: Combatant) -> list[str]:
        """What everyone can see is going on with it."""
        return [
            self.name_of(key)
            + f" ×{count}" * (count > 1)
            + (f" ({who.timers[key]} to go)" if key in who.timers else "")
            for key, count in who.conditions.items()
        ]

    def slot(self, who: Combatant) -> tuple[int, ...]:
        """The highest goes first, and equals act together."""
        return who.initiative, who.tiebreak, -who.group

    def initiative_of(self, who: Combatant) -> str:
        """As the turn order shows it."""
        return "" if who.aboard else str(who.initiative)

    def takes_turns(self, who: Combatant) -> bool:
        return not self.fate(who)

    def opening_asks(self) -> Sequence[Ask]:
        return ()

    def open(self, answers: Json) -> None:
        """Initiative is about to be rolled. `state.round` is the first that will be played."""
        self.state.notes |= answers

    def joined(self, who: Combatant) -> None:
        return

    def begin_round(self) -> None:
        return

    def upkeep(self, who: Combatant) -> None:
        """Its turn is ending."""
        return

    def react(self) -> None:
        """Something has just happened."""
        return

    def aftermath(self) -> None:
        return

    def why_not(self, who: Combatant, move: str) -> str:
        """The game's own reason that a move is not on offer, if it has one to give."""
        return ""

    def keeps_turn(self, who: Combatant) -> bool:
        """Whether one whose turn has begun is still to finish it."""
        return self.takes_turns(who)

    def is_spent(self, who: Combatant) -> bool:
        """Whether its turn ends without being asked to."""
        return not who.actions

    # Who is here

    def __iter__(self) -> Iterator[Combatant]:
        return iter(self.state.combatants)

    def __getitem__(self, pk: int) -> Combatant:
        return {each.id: each for each in (*self, *self.state.beaten)}[pk]

    def get(self, pk: int | None) -> Combatant | None:
        return next((each for each in self if each.id == pk), None)

    def is_hidden(self, who: Combatant) -> bool:
        craft = self.get(who.aboard) if who.aboard else None
        return who.hidden or bool(craft and craft.hidden)

    def runs(self, who: Combatant) -> bool:
        return self.seat.is_gm or (who.character or who.master) in self.seat.own

    def sees(self, who: Combatant) -> bool:
        return self.runs(who) or not self.is_hidden(who)

    @property
    def order(self) -> list[Combatant]:
        """Those whom this seat can see."""
        seen = [each for each in self if self.sees(each)]
        return sorted(seen, key=self.slot, reverse=True) if self.state.started else seen

    @property
    def standing(self) -> list[Combatant]:
        return [each for each in self.order if not self.fate(each)]

    @property
    def acting(self) -> list[Combatant]:
        return [each for each in self if each.id in self.state.turn]

    @property
    def foes(self) -> list[Combatant]:
        """Every enemy that could be worth XP, even if it has been removed."""
        enemies = (each for each in (*self, *self.state.beaten) if each.hostile)
        return sorted(enemies, key=lambda each: each.group)

    @property
    def fighters(self) -> list[int]:
        """The characters who share the XP, by id."""
        present = (each.character for each in self if each.character and not each.hostile)
        return [*dict.fromkeys([*present, *self.state.carried_off])]

    def is_up(self, who: Combatant) -> bool:
        return who.id in self.state.turn or bool(who.has(WAITING.key) and who.actions)

    def group_of(self, who: Combatant) -> list[Combatant]:
        return [each for each in self if each.group == who.group]

    def targets(self, who: Combatant) -> list[Combatant]:
        """Everyone else who is still in, with its enemies first."""
        others = [each for each in self.standing if each is not who]
        return sorted(others, key=lambda each: each.hostile == who.hostile)

    def one(
        self, name: str, label: str, among: Iterable[Combatant], sticky: bool = False
    ) -> Choice:
        return Choice(name, label, options_for(among), sticky=sticky)

    def whom(self, label: str = "Who", initial: Iterable[Combatant] = ()) -> Several:
        chosen = [str(each.id) for each in initial]
        return Several("targets", label, options_for(self.standing), initial=chosen, required=True)

    def join(self, model: Combatant, count: int = 1) -> list[Combatant]:
        """More than one are numbered, and make a group."""
        if len(self.state.combatants) + count > MOST_COMBATANTS:
            raise Conflict(f"A fight has room for {MOST_COMBATANTS} combatants.")
        group = self.state.new_group()
        joined = []
        for name in free_names(model.name, count, {each.name for each in self}):
            pk = self.state.new_id(model, self.seat.draw or self.seat.roll)
            joined.append(
                model.model_copy(deep=True, update={"id": pk, "name": name, "group": group})
            )
            self.state.combatants.append(joined[-1])
        for each in joined:
            self.joined(each)
        self.conceal(joined)
        who = joined[0].name if count == 1 else f"{count} × {model.name}"
        self.say(f"Joining the fight: {who}.", *joined)
        if self.state.started:
            self.roll_initiative(joined[0])
        return joined

    def conceal(self, newcomers: Iterable[Combatant]) -> None:
        """While anyone is hidden, mark new enemies as unseen, and number those in plain sight."""
        if self.state.started and any(map(self.is_hidden, self)):
            for each in newcomers:
                if "called" in each.stats:
                    each.mark(UNSEEN)
            self.introduce()

    def introduce(self) -> None:
        """Number those who have just come into sight. Call it before a line names them."""
        for old, who in number_newcomers([*self], self.is_hidden):
            self.confide(f"{old} is now called {who}, so that no number is missing.")

    def join_all(self, companions: Iterable[Combatant]) -> None:
        for each in companions:
            self.join(each)

    def enlist(
        self,
        stats: Json,
        title: str,
        count: int,
        name: str = "",
        hidden: bool = False,
        friendly: bool = False,
    ) -> None:
        """The GM's own people, with the answers to `recruiting_asks`."""
        stats = stats | {"called": name or title}
        self.join(
            Combatant(name=name or title, stats=stats, hidden=hidden, hostile=not friendly), count
        )

    def remove(self, who: Combatant) -> None:
        self.state.combatants.remove(who)
        for each in self:
            if each.aboard == who.id:
                each.aboard = None
                each.station = ""

    def keep_score(self, who: Combatant) -> None:
        """Before removing someone beaten, note an enemy's XP or a character's right to a share."""
        if not (self.state.started and self.is_beaten(who)):
            return
        if who.character and not who.hostile:
            self.state.carried_off.append(who.character)
        elif who.hostile and who.can_be_hidden:
            if len(self.state.beaten) >= MOST_BEATEN:
                raise Conflict(f"A fight counts {MOST_BEATEN} beaten enemies. Start another.")
            self.state.beaten.append(who)

    # Counts that outlast the fight, for those who have somewhere to keep them

    def spent(self, who: Combatant, key: str) -> int:
        if who.character:
            return self.roster.people[who.character].spent.get(key, 0)
        return int(self.roster.items[who.item].wear.get(key, 0)) if who.item else who.marked(key)

    def spend(self, who: Combatant, key: str, amount: int) -> None:
        amount = max(amount, -self.spent(who, key))
        if who.character:
            self.roster.apply(Change("spent", who.character, key, amount))
        elif who.item:
            self.roster.apply(Change("wear", who.item, key, amount))
        else:
            who.mark(key, amount)

    def dial(self, who: Combatant, key: str, label: str, most: int) -> Dial:
        """For one of those counts."""
        now = self.spent(who, key)
        return Dial(label, now, max(most, now), lambda n: self.spend(who, key, n - now))

    def set_life(self, who: Combatant, points: int) -> None:
        """It stops at the limits."""
        if life := self.life(who):
            lost = life.maximum - min(life.maximum, max(life.minimum, points))
            self.spend(who, self.POOL[0], lost - self.spent(who, self.POOL[0]))

    # Conditions

    def name_of(self, condition: str) -> str:
        entry = self.CONDITIONS.get(condition)
        return entry.name if entry else condition

    def give(self, who: Combatant, condition: str, count: int = 1, turns: int = 0) -> None:
        """`turns` are its own, and one that is under way does not count."""
        who.conditions = plus(who.conditions, condition, count)
        if turns:
            left = turns + (who.id in self.state.turn)
            who.timers[condition] = max(left, who.timers.get(condition, 0))

    def lift(self, who: Combatant, *conditions: str) -> None:
        for key in conditions:
            who.conditions.pop(key, None)
            who.timers.pop(key, None)

    # Dice and words

    def dice(self, who: Combatant, purpose: str) -> Roller:
        roll = self.seat.roll if self.runs(who) else self.seat.house or self.seat.roll
        return rolling_for(f"{who}’s {purpose}", roll)

    def say(self, text: str, *about: Combatant, seen: str = "") -> None:
        """Players hear nothing `about` the hidden. Of what the hidden do, they get only `seen`."""
        if not self.state.started or any(map(self.is_hidden, about)):
            self.confide(text)
        else:
            is_unseen = self.actor and self.is_hidden(self.actor)
            self.lines.append(Line(text, seen if is_unseen else text))

    def announce(self, who: Combatant, text: str) -> None:
        """Something that anyone can see has happened to it, whoever was the cause."""
        self.say(text, who, seen=text)

    def confide(self, text: str) -> None:
        self.lines.append(Line(text, ""))

    def remind(self, who: Combatant, texts: Iterable[str]) -> None:
        """What an enemy can do is for the GM's eyes."""
        for text in texts:
            if who.hostile:
                self.confide(f"Remember, for {who}: {text}")
            else:
                self.say(f"Remember, for {who}: {text}", who)

    def cautions(self, notes: Mapping[int, Iterable[str]]) -> list[str]:
        """Reminders by combatant's id, as far as this seat may read them."""
        readable = (each for each in self if self.seat.is_gm or not each.hostile)
        return [f"{each}: {text}" for each in readable for text in notes.get(each.id, ())]

    def pay(self, who: Combatant, actions: int) -> None:
        """What the GM does with someone out of turn is free."""
        if self.is_up(who):
            if actions > who.actions:
                raise Conflict(f"That takes {actions} actions, and {who} has {who.actions} left.")
            who.actions -= actions


def options_for(combatants: Iterable[Combatant]) -> list[Option]:
    return [Option(str(each.id), each.name, each) for each in combatants]


def recruiting_asks() -> list[Ask]:
    return [
        Number("count", "How many", 1, 30, initial=1),
        Ask("name", "Call it", help="Optional."),
        Tick("hidden", "Hidden from the players"),
        Tick("friendly", "On the players’ side"),
    ]
