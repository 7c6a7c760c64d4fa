"""Making a new campaign from an export, whole or not at all."""

from typing import IO, Any

from django.db import IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone

from campaign.archive.documents import check_documents
from campaign.archive.ids import GONE, renumbered
from campaign.archive.inspection import inspect
from campaign.archive.places import fault_at, place, require
from campaign.archive.reading import read
from campaign.archive.sections import SECTIONS, Rows, Section
from campaign.bridge.services import require_room_for
from campaign.crews.models import Member, Role
from campaign.players.models import Player
from campaign.sessions.models import State
from rules.errors import Invalid

BATCH = 500
DELETABLE = ("sessions", "homebrew", "items", "starships", "battles", "drafts")
"""The sections whose deleted rows a text or a document may still mention."""


def import_campaign(*, file: IO[bytes], user: Player) -> Member:
    """Returns the GM's seat, which is the user's. The other seats wait to be claimed."""
    rows = read(file)
    check_documents(rows)
    gms = [each for each in rows["members"] if each["role"] == Role.GM]
    with place("members"):
        require(len(gms) == 1 and not gms[0]["removed_at"], "A campaign has exactly one GM.")
    with transaction.atomic():
        require_room_for(user)
        loader = Loader(rows)
        loader.load()
        gm = Member.objects.get(pk=loader.new("members", gms[0]["id"]))
        gm.user = user
        gm.save()
        inspect(gm)
        # Or everything would evaporate before any player was back to spend it.
        late = gm.campaign.sessions.filter(state=State.SHORE_LEAVE, deadline__lte=timezone.now())
        late.update(deadline=None)
    return gm


class Loader:
    """Inserts rows. An id becomes only the key of a row made here, so no other campaign's."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.keys: dict[str, dict[int, int]] = {}

    def new(self, section: str, old: Any) -> int:
        if type(old) is not int or old not in self.keys[section]:
            raise Invalid(f"The file has no id {old!r} among its {section}.")
        return self.keys[section][old]

    def mentioned(self, section: str, old: Any) -> int:
        is_gone = section in DELETABLE and type(old) is int and old > GONE
        return int(old) if is_gone else self.new(section, old)

    def load(self) -> None:
        """Lists, and keys to a row's own section or a later one, wait for every row to be there."""
        waiting = []
        for section in SECTIONS.values():
            later = [
                name
                for name, target in section.targets.items()
                if target not in self.keys or section.fields[name].many_to_many
            ]
            made = self._insert(section, [name for name in section.fields if name not in later])
            waiting += [(section, name, made) for name in later]
        for section, name, made in waiting:
            self._connect(section, name, made)

    def _values(self, section: Section, name: str) -> list[Any]:
        values: list[Any] = []
        new = self.new if name in section.targets else self.mentioned
        try:
            for row in self.rows[section.name]:
                values.append(renumbered(section, name, row[name], new))
        except Exception:
            with place(section.name, len(values) + 1, name):
                raise
        return values

    def _insert(self, section: Section, names: list[str]) -> list[Model]:
        rows = self.rows[section.name]
        columns = {section.fields[n].attname: self._values(section, n) for n in names if n != "id"}
        if section.via == "campaign":
            columns["campaign_id"] = [*self.keys["campaign"].values()] * len(rows)
        made = [
            section.model(**dict(zip(columns, values, strict=True)))
            for values in zip(*columns.values(), strict=True)
        ]
        for start in range(0, len(made), BATCH):
            _create(section, made[start : start + BATCH], start)
        pairs = zip(rows, made, strict=True)
        self.keys[section.name] = {row["id"]: each.pk for row, each in pairs if "id" in row}
        return made

    def _connect(self, section: Section, name: str, made: list[Model]) -> None:
        field: Any = section.fields[name]
        values = zip(made, self._values(section, name), strict=True)
        pairs = [(row, value) for row, value in values if value]
        if field.many_to_many:
            through = field.remote_field.through
            here, there = field.m2m_column_name(), field.m2m_reverse_name()
            through.objects.bulk_create(
                (through(**{here: row.pk, there: pk}) for row, pks in pairs for pk in {*pks}), BATCH
            )
            return
        with place(section.name, field=name):
            is_unique = len({value for _, value in pairs}) == len(pairs)
            require(is_unique or not field.unique, "Two rows have the same one.")
        for row, value in pairs:
            setattr(row, field.attname, value)
        section.model._base_manager.bulk_update([row for row, _ in pairs], [name], BATCH)


def _create(section: Section, batch: list[Model], start: int) -> None:
    """The database's own constraints judge the rows. If it refuses, find the one that it means."""
    try:
        with transaction.atomic():
            section.model._base_manager.bulk_create(batch)
    except IntegrityError as error:
        for at, row in enumerate(batch if len(batch) > 1 else ()):
            _create(section, [row], start + at)
        why = f"It repeats another row, or breaks a rule ({str(error).splitlines()[0]})."
        raise fault_at(section.name, start + 1, "", why) from None
