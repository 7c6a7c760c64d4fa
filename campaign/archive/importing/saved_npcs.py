"""Rewriting the `people` section of an older export, as the notes, contacts and jobs of today."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from campaign.archive.importing.splitting import RETIRED, Spool
from campaign.core.export.checks import require
from campaign.core.export.error_locations import locating_faults
from campaign.core.export.rows import read_row
from campaign.core.export.sections import all_sections
from campaign.crews.models import Role
from campaign.pictures.faces import seed_from
from rules.parsing import Json


class SavedNpc(BaseModel):
    """A row of `people`."""

    model_config = ConfigDict(extra="forbid", strict=True)

    id: int
    world: int | None
    name: str = Field(max_length=80)
    role: str = Field(max_length=80)
    attitude: int = Field(ge=-2, le=2)
    notes: str
    history: list[Json]
    is_patron: bool
    job: str
    needs: str
    reward: str
    own_truths: dict[str, str]
    truth: int | None
    encounter: int | None = None
    finding: int | None = None
    face_seed: int | None = None

    @property
    def has_job(self) -> bool:
        return any([self.is_patron, self.job, self.needs, self.reward, self.own_truths, self.truth])

    def contact_row(self, note: int) -> Json:
        """Return their row in `contacts`, which keeps their id."""
        return self.model_dump(include={"id", "role", "world", "encounter", "finding"}) | {
            "note": note,
            "face_seed": seed_from(self.name) if self.face_seed is None else self.face_seed,
            "faction": None,
            "standing": self.attitude,
            "throws": self.history,
        }

    def job_row(self, note: int) -> Json:
        """Return the row in `jobs` of the job that they offer."""
        return {
            "id": self.id,
            "note": note,
            "state": "offered",
            "patron": self.id,
            "world": None,
            "reward": 0,
            "other_reward": self.reward,
            "needs": self.needs,
            "own_twists": self.own_truths,
            "twist": self.truth,
            "closed_in": None,
        }


def convert(spools: dict[str, Spool], folder: Path) -> None:
    """Give each saved NPC a secret note and a contact, and a patron a secret job as well."""
    if RETIRED not in spools:
        return
    with locating_faults(RETIRED):
        require(not spools.keys() & {"contacts", "jobs"}, "A file has this or contacts, not both.")
    people = spools.pop(RETIRED)
    add_note = NoteWriter(spools).add
    spools["contacts"] = Spool(folder / "contacts")
    spools["jobs"] = Spool(folder / "jobs")
    note_of = {}
    job_numbers = count(1)
    for number, sent in _numbered(people):
        with locating_faults(RETIRED, number):
            npc = SavedNpc.model_validate(sent)
        note_of[npc.id] = add_note("person", npc.name, gm_part=npc.notes)
        spools["contacts"].add([npc.contact_row(note_of[npc.id])])
        if npc.has_job:
            note = add_note("job", f"Untitled job {next(job_numbers)}", body=npc.job)
            spools["jobs"].add([npc.job_row(note)])
    spools["links"] = _with_links_to_notes(spools["links"], note_of, folder)


class NoteWriter:
    """Adds secret notes by the GM to the end of a file's own."""

    def __init__(self, spools: dict[str, Spool]) -> None:
        self.notes = spools["notes"]
        self.last_id = max((row["id"] for row in _checked("notes", spools)), default=0)
        members = _checked("members", spools)
        self.gm = next((row["id"] for row in members if row["role"] == Role.GM), 0)
        self.at = next(_checked("campaign", spools))["created_at"].isoformat()

    def add(self, kind: str, title: str, body: str = "", gm_part: str = "") -> int:
        """Add one, and return its id."""
        self.last_id += 1
        row = {"id": self.last_id, "kind": kind, "title": title, "body": body, "gm_part": gm_part}
        row |= {"secret": True, "session": None, "done": False}
        row |= {"author": self.gm, "editor": self.gm, "edited_at": self.at}
        self.notes.add([row])
        return self.last_id


def _with_links_to_notes(links: Spool, note_of: dict[int, int], folder: Path) -> Spool:
    """Return the links again, with each that led to a saved NPC leading to their note."""
    rewritten = Spool(folder / "links to notes")
    for batch in links:
        for link in batch:
            with locating_faults("links", field="person"):
                if (person := link.pop("person", None)) is not None:
                    link["note"] = note_of[person]
        rewritten.add(batch)
    return rewritten


def _numbered(spool: Spool) -> Iterator[tuple[int, Any]]:
    """Yield each row with its number in the section."""
    return enumerate((row for batch in spool for row in batch), 1)


def _checked(name: str, spools: dict[str, Spool]) -> Iterator[Json]:
    """Yield a section's rows, or refuse one that is malformed."""
    for number, sent in _numbered(spools[name]):
        yield read_row(all_sections()[name], number, sent)
