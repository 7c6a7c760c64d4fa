"""Between battles: repairs, and the GM's hand on a ship's damage."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from rules.dice import Roller
from rules.explained import Explained, Part
from rules.fights.moves import (
    Ask,
    Choice,
    Move,
    Number,
    Option,
    Outlook,
    Several,
    ask_modifier,
    total_with_parts,
)
from rules.fleet import fate
from rules.fleet.vessel import Consequence, Vessel

POD_DIFFICULTY = 4


class Job(NamedTuple):
    track: str
    difficulty: int
    label: str
    consequence: Consequence | None = None


def jobs(ship: Vessel) -> Iterator[Job]:
    """A consequence waits for its own track's boxes."""
    if ship.loss == "destroyed":
        return
    for key, track in ship.sheet.tracks.items():
        for box in reversed(ship.ticked(key)):
            yield Job(key, box, f"{track.name} box {box}")
        for each in () if ship.ticked(key) else ship.condition.consequences:
            if each.track == key:
                yield Job(key, each.severity, f"{track.name}: {each}", each)


def crew_with(ship: Vessel, drones: str) -> Explained:
    crew = Explained.of(("Crew", ship.sheet.rating("crew")), *ship.help_with("crew"))
    return crew.plus((ship.system_name(drones), ship.sheet.rating(drones) * ship.works(drones)))


def repair_skill(ship: Vessel) -> Explained:
    crew = crew_with(ship, "repair-drones")
    return crew.plus(_bay(ship, "repair-bay"), *ship.sheet.bonuses("repair"))


def _bay(ship: Vessel, key: str) -> Part:
    return Part(ship.sheet.slot(key).name, ship.sheet.by_rank("bay", key).value * ship.works(key))


def on_the_ladder(skill: str) -> Number:
    ladder = "On the Fate ladder, where +3 is Good."
    return Number(skill.lower(), skill, -2, 8, initial=1, help=ladder)


@dataclass
class Yard:
    ship: Vessel
    roll: Roller
    say: Callable[[str], None]
    neighbours: Sequence[Vessel] = ()
    """Friendly ships, whose repair bays it may use."""

    def moves(self) -> Iterator[Move]:
        found = [*jobs(self.ship)]
        things = [job for job in found if not self._is_people(job.track)]
        people = [job for job in found if self._is_people(job.track)]
        docks = Choice("dock", "Where", [*self._docks()])
        yield self._move("repair", "Repair", things, self._repairing, docks)
        replacing = [job for job in people if not job.consequence]
        resources = on_the_ladder("Resources")
        yield self._move("recruit", "Replace casualties", replacing, self._hiring, resources)
        treating = [job for job in people if job.consequence]
        yield self._move("treat", "Treat the wounded", treating, self._treating)
        if self.ship.loss == "destroyed" and self.ship.sheet.has("escape-pods"):
            asks = [Ask("who", "Who runs"), on_the_ladder("Athletics")]
            yield Move("escape", "Run for an escape pod", self._escape, asks)

    def _escape(self, who: str, athletics: int) -> None:
        total = athletics + sum(dice := fate.throw(self.roll))
        short = POD_DIFFICULTY - total
        harm = "no" if short <= 0 else "a Moderate" if short < 3 else "a Severe"
        rolled = f"{who or 'Someone'} rolls Athletics {fate.faces(dice)}: {fate.rung(total)}"
        self.say(f"{rolled}, and gets clear of {self.ship} with {harm} consequence.")

    def _is_people(self, track: str) -> bool:
        return self.ship.sheet.slot(track).skill.key in ("crew", "marines")

    def _docks(self) -> Iterator[Option]:
        yield Option("alone", "Out in space", Part("", 0))
        station = self.ship.sheet.tables.at("station")
        yield Option("station", f"At a station ({station:+})", Part("Station", station))
        for other in self.neighbours:
            fits = other.sheet.rating("repair-bay") >= self.ship.design.hull
            if fits and not other.loss and (bonus := _bay(other, "repair-bay").value):
                bay = f"{other}’s repair bay"
                yield Option(f"bay-{other.id}", f"In {bay} ({bonus:+})", Part(bay, bonus))

    def _repairing(self, dock: Part) -> Explained:
        return repair_skill(self.ship).plus(dock)

    def _hiring(self, resources: int) -> Explained:
        return Explained.of(("Resources", resources))

    def _treating(self) -> Explained:
        crew = Explained.of(("Crew", self.ship.sheet.rating("crew")))
        return crew.plus(_bay(self.ship, "medical-bay"), *self.ship.help_with("medical-bay"))

    def _move(
        self, key: str, label: str, among: list[Job], skill: Callable[..., Explained], *asks: Ask
    ) -> Move:
        def total(modifier: int, **answers: object) -> Explained:
            return skill(**answers).plus(("Modifier", modifier))

        def outlook(job: Job, **answers: int) -> Outlook:
            odds = fate.odds(job.difficulty - (bonus := total(**answers)).value)
            note = (
                f"The chance is of taking {self._usual(job)} or less. Slower work still succeeds."
            )
            return Outlook(odds, [(f"Against {job.difficulty}", bonus)], [note])

        def do(job: Job, **answers: int) -> None:
            self._work(job, total(**answers))

        options = [Option(_key(job), job.label, job) for job in among]
        return Move(
            key, label, do, [Choice("job", "What", options), *asks, ask_modifier()], outlook=outlook
        )

    def _usual(self, job: Job) -> str:
        return "half a day" if self.ship.sheet.slot(job.track).skill.is_squadron else "a day"

    def _work(self, job: Job, skill: Explained) -> None:
        ship = self.ship
        dice = fate.throw(self.roll)
        total = Explained((*skill.parts, Part(fate.faces(dice), sum(dice))))
        time = fate.duration(self._usual(job), total.value - job.difficulty)
        self.say(
            f"{ship}, {job.label}: {total_with_parts(total)} against {job.difficulty}. It takes {time}."
        )
        if job.consequence:
            mend(ship, job.consequence)
            return
        ship.set_boxes(job.track, {*ship.ticked(job.track)} - {job.difficulty})
        if job.track in ship.condition.lost and not ship.ticked(job.track):
            ship.condition.lost.remove(job.track)
            self.say(f"{ship}’s {ship.sheet.tracks[job.track].name} track is back in service.")


def _key(job: Job) -> str:
    which = job.consequence and ("extra" if job.consequence.extra else "consequence")
    return f"{job.track}-{which or 'box'}-{job.difficulty}"


def mend(ship: Vessel, harm: Consequence) -> None:
    """An Extreme consequence leaves its aspect behind."""
    if harm.replaces:
        aspects = [harm.text if each == harm.replaces else each for each in ship.design.aspects]
        ship.design = ship.design.model_copy(update={"aspects": aspects})
    ship.condition.consequences.remove(harm)


def by_hand(ship: Vessel, say: Callable[[str], None]) -> Move:
    """The GM's last word on fate points and damage, in a battle or out of one."""
    condition = ship.condition
    tracks = ship.sheet.tracks
    asks: list[Ask] = [Number("fate", "Fate points", 0, 99, initial=condition.fate)]
    for key, track in tracks.items():
        boxes = [Option(str(box), str(box), box) for box in range(1, track.boxes.value + 1)]
        ticked = [str(box) for box in ship.ticked(key)]
        asks.append(Several(f"boxes-{key}", f"{track.name} boxes", boxes, initial=ticked))
    names = [Option(key, track.name, key) for key, track in tracks.items()]
    asks.append(Several("lost", "Taken out", names, initial=[*condition.lost]))
    harms = [
        Option(_key(Job(each.track, each.severity, "", each)), str(each), each)
        for each in condition.consequences
    ]
    if harms:
        asks.append(Several("cleared", "Consequences to clear", harms))
    return Move("set-damage", "Set damage and fate", partial(_set, ship, say), asks, edits=True)


def _set(
    ship: Vessel,
    say: Callable[[str], None],
    fate: int,
    lost: list[str],
    cleared: Sequence[Consequence] = (),
    **boxes: list[int],
) -> None:
    condition = ship.condition
    condition.fate = fate
    condition.lost = lost
    for key in ship.sheet.tracks:
        ship.set_boxes(key, boxes[f"boxes-{key}"])
        if key in lost and not ship.ticked(key):
            ship.lose(key)
    for each in cleared:
        condition.consequences.remove(each)
    say(f"{ship}’s damage and fate points are set by hand.")
