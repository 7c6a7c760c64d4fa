"""Repairs between battles, and the GM's move that sets a ship's damage by hand."""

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
from rules.fleet.ship_state import Consequence, Vessel

POD_DIFFICULTY = 4


class Job(NamedTuple):
    """One stress box or one consequence that needs repair."""

    track: str
    difficulty: int
    label: str
    consequence: Consequence | None = None


def jobs(ship: Vessel) -> Iterator[Job]:
    """Yield what can be repaired now. A consequence waits for its own track's boxes."""
    if ship.loss == "destroyed":
        return
    for key, track in ship.sheet.tracks.items():
        for box in reversed(ship.ticked(key)):
            yield Job(key, box, f"{track.name} box {box}")
        if ship.ticked(key):
            continue
        for each in ship.condition.consequences:
            if each.track == key:
                yield Job(key, each.severity, f"{track.name}: {each}", each)


def crew_with(ship: Vessel, drones: str) -> Explained:
    """Return the crew's skill, with a station's help and the bonus of one kind of drones."""
    crew = Explained.of(("Crew", ship.sheet.rating("crew")), *ship.station_bonus("crew"))
    return crew.plus((ship.system_name(drones), ship.working_rating(drones)))


def repair_skill(ship: Vessel) -> Explained:
    """Return what the ship rolls to repair itself, out in space."""
    crew = crew_with(ship, "repair-drones")
    return crew.plus(_bay_bonus(ship, "repair-bay"), *ship.sheet.bonuses("repair"))


def _bay_bonus(ship: Vessel, key: str) -> Part:
    """Return the bonus of a Repair Bay or a Medical Bay, which is 0 while it is disabled."""
    bonus = ship.sheet.by_rank("bay", key).value if ship.works(key) else 0
    return Part(ship.sheet.slot(key).name, bonus)


def ask_rank(skill: str) -> Number:
    """Return the question for a character's rank in a Fate skill."""
    ladder = "On the Fate ladder, where +3 is Good."
    return Number(skill.lower(), skill, -2, 8, initial=1, help=ladder)


@dataclass
class Repairs:
    """The moves that repair one ship, replace its casualties and treat its wounded."""

    ship: Vessel
    roll: Roller
    say: Callable[[str], None]
    neighbours: Sequence[Vessel] = ()
    """Friendly ships, whose repair bays it may use."""

    def moves(self) -> Iterator[Move]:
        """Yield a move for each kind of job and, from a destroyed ship, the run for the pods."""
        found = [*jobs(self.ship)]
        things = [job for job in found if not self._is_people(job.track)]
        people = [job for job in found if self._is_people(job.track)]
        docks = Choice("dock", "Where", [*self._docks()])
        yield self._job_move("repair", "Repair", things, self._repair_skill, docks)
        replacing = [job for job in people if not job.consequence]
        resources = ask_rank("Resources")
        yield self._job_move(
            "recruit", "Replace casualties", replacing, self._hiring_skill, resources
        )
        treating = [job for job in people if job.consequence]
        yield self._job_move("treat", "Treat the wounded", treating, self._treating_skill)
        if self.ship.loss == "destroyed" and self.ship.sheet.has("escape-pods"):
            asks = [Ask("who", "Who runs"), ask_rank("Athletics")]
            yield Move("escape", "Run for an escape pod", self._escape, asks)

    def _escape(self, who: str, athletics: int) -> None:
        """Roll one person's Athletics to get clear of a destroyed ship, and log the harm."""
        dice = fate.throw(self.roll)
        total = athletics + sum(dice)
        short = POD_DIFFICULTY - total
        harm = "no"
        if short > 0:
            harm = "a Moderate" if short < 3 else "a Severe"
        rolled = f"{who or 'Someone'} rolls Athletics {fate.faces(dice)}: {fate.rung(total)}"
        self.say(f"{rolled}, and gets clear of {self.ship} with {harm} consequence.")

    def _is_people(self, track: str) -> bool:
        """Return whether a track counts crew or marines, and not machinery."""
        return self.ship.sheet.slot(track).skill.key in ("crew", "marines")

    def _docks(self) -> Iterator[Option]:
        """Yield the places where a repair can be made, each with its bonus."""
        yield Option("alone", "Out in space", Part("", 0))
        station = self.ship.sheet.tables.at("station")
        yield Option("station", f"At a station ({station:+})", Part("Station", station))
        for other in self.neighbours:
            fits = other.sheet.rating("repair-bay") >= self.ship.design.hull
            if fits and not other.loss and (bonus := _bay_bonus(other, "repair-bay").value):
                bay = f"{other}’s repair bay"
                yield Option(f"bay-{other.id}", f"In {bay} ({bonus:+})", Part(bay, bonus))

    def _repair_skill(self, dock: Part) -> Explained:
        return repair_skill(self.ship).plus(dock)

    def _hiring_skill(self, resources: int) -> Explained:
        return Explained.of(("Resources", resources))

    def _treating_skill(self) -> Explained:
        crew = Explained.of(("Crew", self.ship.sheet.rating("crew")))
        return crew.plus(
            _bay_bonus(self.ship, "medical-bay"), *self.ship.station_bonus("medical-bay")
        )

    def _job_move(
        self, key: str, label: str, among: list[Job], skill: Callable[..., Explained], *asks: Ask
    ) -> Move:
        """Return a move that works on one of these jobs, rolling what `skill` makes of `asks`."""

        def total(modifier: int, **answers: object) -> Explained:
            return skill(**answers).plus(("Modifier", modifier))

        def outlook(job: Job, **answers: int) -> Outlook:
            bonus = total(**answers)
            odds = fate.odds(job.difficulty - bonus.value)
            time = self._usual_time(job)
            note = f"The chance is of taking {time} or less. Slower work still succeeds."
            return Outlook(odds, [(f"Against {job.difficulty}", bonus)], [note])

        def do(job: Job, **answers: int) -> None:
            self._work(job, total(**answers))

        options = [Option(_job_key(job), job.label, job) for job in among]
        return Move(
            key, label, do, [Choice("job", "What", options), *asks, ask_modifier()], outlook=outlook
        )

    def _usual_time(self, job: Job) -> str:
        """Return how long a job takes on a plain success."""
        return "half a day" if self.ship.sheet.slot(job.track).skill.is_squadron else "a day"

    def _work(self, job: Job, skill: Explained) -> None:
        """Roll for a job and finish it. The roll decides only how long it took."""
        ship = self.ship
        dice = fate.throw(self.roll)
        total = Explained((*skill.parts, Part(fate.faces(dice), sum(dice))))
        time = fate.duration(self._usual_time(job), total.value - job.difficulty)
        rolled = total_with_parts(total)
        self.say(f"{ship}, {job.label}: {rolled} against {job.difficulty}. It takes {time}.")
        if job.consequence:
            clear_consequence(ship, job.consequence)
            return
        ship.set_boxes(job.track, {*ship.ticked(job.track)} - {job.difficulty})
        if job.track in ship.condition.lost and not ship.ticked(job.track):
            ship.condition.lost.remove(job.track)
            self.say(f"{ship}’s {ship.sheet.tracks[job.track].name} track is back in service.")


def _job_key(job: Job) -> str:
    """Return a job's key among a move's options, such as `structure-box-2`."""
    which = "box"
    if job.consequence:
        which = "extra" if job.consequence.extra else "consequence"
    return f"{job.track}-{which}-{job.difficulty}"


def clear_consequence(ship: Vessel, harm: Consequence) -> None:
    """Clear a consequence. An Extreme one leaves its aspect behind."""
    if harm.replaces:
        aspects = [harm.text if each == harm.replaces else each for each in ship.design.aspects]
        ship.design = ship.design.model_copy(update={"aspects": aspects})
    ship.condition.consequences.remove(harm)


def set_damage_move(ship: Vessel, say: Callable[[str], None]) -> Move:
    """Return the GM's move that sets fate points and damage, in a battle or out of one."""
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
        Option(_job_key(Job(each.track, each.severity, "", each)), str(each), each)
        for each in condition.consequences
    ]
    if harms:
        asks.append(Several("cleared", "Consequences to clear", harms))
    return Move(
        "set-damage",
        "Edit damage and fate points",
        partial(_set_damage, ship, say),
        asks,
        edits=True,
    )


def _set_damage(
    ship: Vessel,
    say: Callable[[str], None],
    fate: int,
    lost: list[str],
    cleared: Sequence[Consequence] = (),
    **boxes: list[int],
) -> None:
    """Apply the Edit damage and fate points form."""
    condition = ship.condition
    condition.fate = fate
    condition.lost = lost
    for key in ship.sheet.tracks:
        ship.set_boxes(key, boxes[f"boxes-{key}"])
        if key in lost and not ship.ticked(key):
            ship.lose(key)
    for each in cleared:
        condition.consequences.remove(each)
    say(f"{ship}’s damage and fate points were edited.")
