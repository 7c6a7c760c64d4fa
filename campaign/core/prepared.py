"""Queries whose SQL is built only once, for the pages that people open most.

Django takes several times longer to build a query than the database takes to answer it, and so
does PostgreSQL to plan it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import UTC, datetime
from functools import lru_cache, wraps
from itertools import count
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import ForeignObjectRel, Model, QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")
Argument = Model | int | str | datetime

FIRST_STAND_IN = 2_000_000_000
"""An id that no row has, and that fits every integer column that holds ids."""
LARGEST_ID = 2**63 - 1


def prepared(query: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turn a function that returns a queryset into one that returns its rows, more quickly.

    The function is run once, with stand-ins for its arguments, so it must depend on nothing else,
    such as the clock. It can take rows, ids, text and times, and lists of those. A row's stand-in
    has only an id and its model's `SHAPES_QUERIES` fields, and reading any other raises. For
    anything else, such as a flag, the function is run once for each value.
    """

    @lru_cache(maxsize=128)
    def compile_for(shapes: tuple[Hashable, ...]) -> "_Compiled":
        stand_ins = _stand_in(shapes, count(FIRST_STAND_IN))
        return _Compiled(query(*stand_ins), list(_values(stand_ins)))  # type: ignore[call-arg]

    @wraps(query)
    def rows(*args: Any) -> list[Row]:
        return compile_for(tuple(map(_shape, args))).run(list(_values(args)))

    return rows  # type: ignore[return-value]


def prefetch(rows: Sequence[Model], *relations: str) -> None:
    """Do what `prefetch_related_objects` does for reverse foreign keys, with prepared queries."""
    for name in relations:
        waiting = [row for row in rows if name not in _prefetched(row)]
        if not waiting:
            continue
        relation: Any = waiting[0]._meta.get_field(name)
        children = defaultdict(list)
        for child in _children(relation, waiting):
            children[getattr(child, relation.field.attname)].append(child)
        for row in waiting:
            _prefetched(row)[name] = queryset = getattr(row, name).all()
            queryset._result_cache = children[row.pk]
            for child in queryset:
                relation.field.set_cached_value(child, row)


@prepared
def _children(relation: ForeignObjectRel, parents: list[Model]) -> QuerySet[Any]:
    return relation.field.model._default_manager.filter(**{f"{relation.field.name}__in": parents})


def _prefetched(row: Model) -> dict[str, Any]:
    """Return where Django keeps a row's prefetched relations."""
    kept: dict[str, Any] = vars(row).setdefault("_prefetched_objects_cache", {})
    return kept


class _RowShape(NamedTuple):
    model: type[Model]
    fields: tuple[tuple[str, Hashable], ...]


def _shaping_fields(row: Model) -> dict[str, Any]:
    return {name: getattr(row, name) for name in getattr(row, "SHAPES_QUERIES", ())}


def _shape(argument: Any) -> Hashable:
    """Return all that the SQL may depend on, of one argument."""
    if isinstance(argument, Model):
        fields = _shaping_fields(argument).items()
        shapes = ((name, _shape(it) if isinstance(it, Model) else it) for name, it in fields)
        return _RowShape(argument.__class__, tuple(shapes))
    if isinstance(argument, list):
        return tuple(map(_shape, argument))
    if type(argument) is int:
        return int
    if isinstance(argument, datetime):
        return datetime
    return str if isinstance(argument, str) else argument


def _stand_in(shape: Hashable, ids: Iterator[int]) -> Any:
    """Return an argument of this shape, with values that can be recognised in the SQL."""
    if isinstance(shape, _RowShape):
        row = shape.model.from_db(DEFAULT_DB_ALIAS, ["id"], [next(ids)])
        for name, field in shape.fields:
            setattr(row, name, _stand_in(field, ids))
        return row
    if isinstance(shape, tuple):
        return [_stand_in(each, ids) for each in shape]
    if shape is int or shape is str:
        return shape(next(ids))
    if shape is datetime:
        return datetime.fromtimestamp(next(ids), UTC)
    return shape


def _values(arguments: Sequence[Any]) -> Iterator[Argument]:
    """Yield the rows, ids, text and times among these arguments, in order."""
    for each in arguments:
        if isinstance(each, list):
            yield from _values(each)
        elif isinstance(each, Model):
            yield each
            fields = _shaping_fields(each).values()
            yield from _values([it for it in fields if isinstance(it, Model)])
        elif isinstance(each, str | datetime) or type(each) is int:
            yield each


def _parameter(value: Argument) -> Any:
    if isinstance(value, datetime):
        return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(value)
    return value.pk if isinstance(value, Model) else value


class _Compiled:
    """A queryset that was made with stand-ins, and its SQL."""

    def __init__(self, queryset: Any, stand_ins: list[Argument]) -> None:
        self.queryset = queryset
        self.stand_ins = [*map(_parameter, stand_ins)]
        self.compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self.sql, self.parameters = self.compiler.as_sql()
        except EmptyResultSet:
            self.sql = ""
            return
        for each in self.stand_ins:
            is_whole = all(each == p or str(each) not in str(p) for p in self.parameters)
            if str(each) in self.sql or not is_whole:
                raise TypeError("A prepared query can only compare its arguments as they are.")
        columns = [column for column, *_ in self.compiler.select[: self.compiler.col_count]]
        converters = self.compiler.get_converters(columns)
        self.compiler.get_converters = lambda columns: converters

    def run(self, values: list[Argument]) -> list[Any]:
        """Return the rows, with these values in place of the stand-ins."""
        if not self.sql or any(type(each) is int and abs(each) > LARGEST_ID for each in values):
            return []
        real = dict(zip(self.stand_ins, values, strict=True))
        parameters = [
            _parameter(real[each]) if each in self.stand_ins else each for each in self.parameters
        ]
        compiler = copy(self.compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self.sql, parameters)
        queryset = self.queryset.all()
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        queryset._known_related_objects = {
            field: {_parameter(real[pk]): real[pk] for pk in owners}
            for field, owners in self.queryset._known_related_objects.items()
        }
        with _keeping_plans(compiler.connection):
            return list(queryset)


@contextmanager
def _keeping_plans(connection: Any) -> Iterator[None]:
    """Have PostgreSQL keep the plans of the block's queries. SQLite keeps every query's.

    Django usually writes the values into the SQL, so that PostgreSQL never sees a query twice.
    psycopg's own cursor sends them separately.
    """
    if connection.vendor != "postgresql":
        yield
        return
    connection.ensure_connection()
    driver = connection.connection
    features = connection.features
    usual = driver.cursor_factory, driver.prepare_threshold, features.uses_server_side_binding
    driver.cursor_factory = connection.Database.Cursor
    driver.prepare_threshold = 0  # Keep each plan from its first use.
    features.uses_server_side_binding = True  # Or Django's log of queries would lack their SQL.
    try:
        yield
    finally:
        driver.cursor_factory, driver.prepare_threshold, features.uses_server_side_binding = usual
