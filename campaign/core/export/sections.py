"""The registry of what an export holds. Each app adds a section for each of its models."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from graphlib import TopologicalSorter
from typing import Any

from django.db.models import Field, Model, QuerySet

from campaign.core.export.checks import FieldCheck, RowChecker
from campaign.core.export.ids import EmbeddedIds, NewId
from rules.parsing import Json

FORMAT = 1


@dataclass(frozen=True, eq=False)
class Section:
    """One model's rows in an export file. Lists of fields are separated by spaces."""

    name: str
    model: type[Model]
    exported: str
    optional: str = ""
    """Fields exported since the format's first release, which older files therefore lack."""
    older_defaults: Mapping[str, Callable[[Json], Any]] = field(default_factory=dict)
    """What works out an optional field from the rest of an older row, in place of its default."""
    left_out: str = ""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """The model's name for each field that the file still calls by an earlier one."""
    via: str = "campaign"
    """The lookup from a row to its campaign."""
    game: str = ""
    """The key of the only game whose campaigns have these rows, if there is one."""
    is_new: bool = False
    """It was added since the format's first release, so older files lack it."""
    implied_by: tuple[str, Callable[[Json], Json | None]] | None = None
    """For a file that lacks it: another section, and what makes a row of this from one of that."""

    circular: str = ""
    """Foreign keys to sections that in turn need this one. An import fills them in last."""
    embedded_ids: Mapping[str, EmbeddedIds] = field(default_factory=dict)
    """Where ids are kept inside a text or JSON field. Use a foreign key for anything new."""
    may_be_deleted: bool = False
    """Embedded ids may still name one of its rows after that has been deleted."""

    field_checks: Mapping[str, FieldCheck] = field(default_factory=dict)
    """Run on each imported value before its row is inserted."""
    changes_rules: Callable[[Any], None] | None = None
    """For rows that go in first, since the rules depend on them: what puts them in force."""
    after_import: Callable[[Any], None] | None = None
    """Given the campaign once all its rows are in, to check them together or complete them."""
    row_checker: RowChecker | None = None
    """Run last, on each inserted row."""
    is_checked_first: bool = False
    """Other sections' row checks read these rows, and would be blamed for their faults."""
    prefetch: tuple[str, ...] = ()
    """The relations that its row check reads."""

    @cached_property
    def fields(self) -> dict[str, "Field[Any, Any]"]:
        """The exported fields, by their names in the file."""
        meta: Any = self.model._meta
        names = [*self.exported.split(), *self.optional.split()]
        return {name: meta.get_field(self.renamed.get(name, name)) for name in names}

    @cached_property
    def key(self) -> str:
        """The field by which other rows refer to one of these: `id`, or a one-to-one key."""
        return next((name for name, each in self.fields.items() if each.primary_key), "")

    @cached_property
    def targets(self) -> dict[str, str]:
        """The name of the section that each foreign key or many-to-many field refers to."""
        names = {section.model: section.name for section in _sections.values()}
        return {
            name: names[column.related_model]
            for name, column in self.fields.items()
            if column.related_model
        }

    @cached_property
    def connected_later(self) -> list[str]:
        """The relations that an import fills in only after every row has been inserted."""
        return [
            name
            for name, target in self.targets.items()
            if target == self.name
            or name in self.circular.split()
            or self.fields[name].many_to_many
        ]

    @property
    def needs(self) -> list[str]:
        """The names of the sections that must be imported before this one."""
        needed = [to for name, to in self.targets.items() if name not in self.connected_later]
        for ids in self.embedded_ids.values():
            needed += ids.sections
        if self.name == "campaign":
            return needed
        if not self.changes_rules:
            needed += [each.name for each in _sections.values() if each.changes_rules]
        return ["campaign", *needed]

    def rows_of(self, campaign: Model) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.via: campaign.pk}).order_by("pk")

    def renumber(self, name: str, value: Any, new_id: NewId) -> Any:
        """Return the value of the named field, with every id in it replaced by its new one."""
        if name in self.embedded_ids:
            return self.embedded_ids[name].renumber(value, new_id)
        if value is None or name not in self.targets:
            return value
        if isinstance(value, list):
            return [new_id(self.targets[name], each) for each in value]
        return new_id(self.targets[name], value)


_sections: dict[str, Section] = {}
LEFT_OUT: set[type[Model]] = set()
"""The models that are in no export, on purpose."""


def add_sections(*sections: Section) -> None:
    """Put these models in every export. Call it from `AppConfig.ready()`."""
    _sections.update({section.name: section for section in sections})


def leave_out(*models: type[Model]) -> None:
    """Declare that these models are not exported. A test fails for one that is undeclared."""
    LEFT_OUT.update(models)


@cache
def all_sections() -> dict[str, Section]:
    """Return every section by name, each after those that it needs."""
    order = TopologicalSorter({name: section.needs for name, section in _sections.items()})
    return {name: _sections[name] for name in order.static_order()}
