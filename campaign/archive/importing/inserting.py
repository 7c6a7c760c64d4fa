"""Making a new campaign from an export. It is written in batches, and unseen until it is whole."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone

from campaign.archive.importing import saved_npcs
from campaign.archive.importing.consistency import check_rows, check_whole_sections
from campaign.archive.importing.splitting import Spool, split
from campaign.archive.models import Import, ImportState
from campaign.archive.services.batches import BATCH, one_batch
from campaign.core.export.checks import require
from campaign.core.export.error_locations import fault_at, locating_faults
from campaign.core.export.ids import GONE
from campaign.core.export.rows import read_row
from campaign.core.export.sections import Section, all_sections
from campaign.crews.models import Campaign, Member, Role
from campaign.dashboard.services.campaign_setup import require_room_for
from campaign.sessions.models import State
from rules.errors import Invalid
from rules.parsing import Json
from rules.registry import GAMES

READ = 15
LOADED = 80
"""How far the progress bar is at the end of each stage, in percent."""


def import_campaign(job: Import) -> None:
    """Load the job's file. If this raises, `job.campaign` may be left for the caller to erase."""
    # After a fault a spool may still be open, and Windows would then refuse to delete it.
    scratch = TemporaryDirectory(dir=job.folder(), ignore_cleanup_errors=True)
    with scratch as folder, job.file.open("rb") as file:
        size = job.size or 1
        spools = split(file, Path(folder), lambda read: job.show_progress(READ * read / size))
        saved_npcs.convert(spools, Path(folder))
        Loader(job, spools).load()
    assert job.campaign
    check_whole_sections(job.campaign)
    gm = job.campaign.members.get(role=Role.GM)
    for share in check_rows(gm):
        job.show_progress(LOADED + (99 - LOADED) * share)
    _hand_to_importer(job, gm)


@transaction.atomic
def _hand_to_importer(job: Import, gm: Member) -> None:
    """Give the GM's seat to the importer, and let the campaign be seen. Other seats wait."""
    require_room_for(job.user)
    gm.user = job.user
    gm.name = job.user.username
    gm.save()
    # Or everything would evaporate before any player was back to spend it.
    late = gm.campaign.sessions.filter(state=State.SHORE_LEAVE, deadline__lte=timezone.now())
    late.update(deadline=None)
    Campaign.including_partial.filter(pk=gm.campaign_id).update(is_partial=False)
    job.state = ImportState.DONE
    job.percent = 100
    job.save()


class Reference(NamedTuple):
    """A key or a list of keys, as the file has it, in a row that is already inserted."""

    row: int
    pk: int
    value: Any


class Loader:
    """Inserts a file's rows. Its ids can only ever lead to rows that this made."""

    def __init__(self, job: Import, spools: Mapping[str, Spool]) -> None:
        self.job = job
        self.spools = spools
        self.keys: dict[str, dict[int, int]] = {name: {} for name in all_sections()}
        self.waiting: dict[tuple[str, str], list[Reference]] = defaultdict(list)
        [[sent]] = spools["campaign"]
        row = read_row(all_sections()["campaign"], 1, sent)
        with locating_faults("campaign", field="game"):
            game = GAMES[row["game"]]
        self.campaign = Campaign(game=game.key, house_rules=row["house_rules"])
        """It tells the field checks which rules apply. It is unsaved until the homebrew is in."""

    def new_id(self, section: str, old: Any) -> int:
        """Return the key of the row that had this id in the file, or refuse if there is none."""
        if type(old) is not int or old not in self.keys[section]:
            raise Invalid(f"The file has no id {old!r} among its {section}.")
        return self.keys[section][old]

    def new_id_unless_gone(self, section: str, old: Any) -> int:
        """Return what `new_id` does, except that the id of a deleted row stays as it is."""
        is_gone = all_sections()[section].may_be_deleted and type(old) is int and old > GONE
        return int(old) if is_gone else self.new_id(section, old)

    def load(self) -> None:
        """Check and insert every section, and then fill in the relations that had to wait."""
        total = sum(spool.count for spool in self.spools.values())
        done = 0
        for section in all_sections().values():
            for batch in self._read(section):
                self._insert(section, batch)
                done += len(batch)
                self.job.show_progress(READ + (LOADED - READ) * min(1, done / total))
            if section.changes_rules:
                self.campaign = Campaign.including_partial.get(pk=self.job.campaign_id or 0)
                section.changes_rules(self.campaign)
        for (name, field), references in self.waiting.items():
            self._connect(all_sections()[name], field, references)

    def _read(self, section: Section) -> Iterator[dict[int, Json]]:
        """Yield each batch of a section's rows, checked, by their numbers in the section."""
        number = last_id = 0
        for sent in self._batches_of(section):
            batch = {}
            for each in sent:
                number += 1
                row = batch[number] = read_row(section, number, each)
                if "id" in row:
                    with locating_faults(section.name, number):
                        require(row["id"] > last_id, "Its id must be above that of the row before.")
                    last_id = row["id"]
                self._check_fields(section, number, row)
            if batch:
                yield batch

    def _batches_of(self, section: Section) -> Iterator[list[Any]]:
        """Yield a section's rows as the file has them or, in an older file, as it implies them."""
        if section.name in self.spools:
            yield from self.spools[section.name]
        elif section.implied_by:
            source, make_row = section.implied_by
            for batch in self.spools[source]:
                yield [row for each in batch if (row := make_row(each))]

    def _check_fields(self, section: Section, number: int, row: Json) -> None:
        """Run the section's field checks on a row, and keep any value that one returns."""
        if section.game not in ("", self.campaign.game):
            raise fault_at(section.name, None, "", "This game has none.")
        for name, check in section.field_checks.items():
            with locating_faults(section.name, number, name):
                row[name] = check(row[name], self.campaign) or row[name]

    def _renumbered(self, section: Section, number: int, name: str, value: Any) -> Any:
        """Return a field's value with the file's ids replaced by the new rows' keys."""
        new = self.new_id if name in section.targets else self.new_id_unless_gone
        try:
            return section.renumber(name, value, new)
        except Exception:
            with locating_faults(section.name, number, name):
                raise

    def _insert(self, section: Section, batch: dict[int, Json]) -> None:
        """Insert a batch of rows, and remember their new keys and the relations that must wait."""
        names = [name for name in section.fields if name not in ("id", *section.connected_later)]
        is_campaign = section.model is Campaign
        fixed: Json = {"is_partial": True} if is_campaign else {}
        if section.via == "campaign":
            fixed["campaign_id"] = self.job.campaign_id
        made = []
        for number, row in batch.items():
            columns = {
                section.fields[name].attname: self._renumbered(section, number, name, row[name])
                for name in names
            }
            made.append(section.model(**columns, **fixed))
        with one_batch():
            _create_rows(section, made, min(batch))
            if is_campaign:
                self.job.campaign_id = made[0].pk
                self.job.save()
        for (number, row), each in zip(batch.items(), made, strict=True):
            if section.key:
                self.keys[section.name][row[section.key]] = each.pk
            for name in section.connected_later:
                if row[name] not in (None, []):
                    self.waiting[section.name, name].append(Reference(number, each.pk, row[name]))

    def _connect(self, section: Section, name: str, references: list[Reference]) -> None:
        """Fill in one relation that had to wait until every row was inserted."""
        field: Any = section.fields[name]
        values = {
            each.pk: self._renumbered(section, each.row, name, each.value) for each in references
        }
        if field.many_to_many:
            through = field.remote_field.through
            here = field.m2m_column_name()
            there = field.m2m_reverse_name()
            links = (
                through(**{here: pk, there: other})
                for pk, others in values.items()
                for other in {*others}
            )
            for batch in _batched(links):
                with one_batch():
                    through.objects.bulk_create(batch)
            return
        with locating_faults(section.name, field=name):
            is_unique = len({*values.values()}) == len(values)
            require(is_unique or not field.unique, "Two rows have the same one.")
        rows = (section.model(pk=pk, **{field.attname: value}) for pk, value in values.items())
        for batch in _batched(rows):
            with one_batch():
                section.model._base_manager.bulk_update(batch, [field.name])


def _batched(rows: Iterator[Model]) -> Iterator[list[Model]]:
    while batch := list(islice(rows, BATCH)):
        yield batch


def _create_rows(section: Section, batch: list[Model], first_row: int) -> None:
    """Insert rows. If a constraint refuses them, find the row that broke it, and name that."""
    try:
        with transaction.atomic():
            section.model._base_manager.bulk_create(batch)
    except IntegrityError as error:
        for at, row in enumerate(batch if len(batch) > 1 else ()):
            _create_rows(section, [row], first_row + at)
        why = f"It repeats another row, or breaks a rule ({str(error).splitlines()[0]})."
        raise fault_at(section.name, first_row, "", why) from None
