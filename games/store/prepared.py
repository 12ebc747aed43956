"""`@prepared`, which builds the SQL of a frequent query once and then reuses it.

The ORM can take longer to build a query than the database takes to run it, and it holds the
interpreter lock meanwhile. That matters for hints, results and the leaderboards' pages.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec

from django.db import connection
from django.db.models import BigIntegerField, CharField, DateTimeField, Expression, Field, QuerySet

P = ParamSpec("P")

_FIELDS: dict[type, "Field[Any, Any]"] = {
    str: CharField(),
    int: BigIntegerField(),
    datetime: DateTimeField(),
}
# A query has different SQL for each length of a list and each set of keyword arguments.
STATEMENTS_KEPT = 64


@dataclass
class _Statement:
    """The SQL of a query, and its parameters: constants, and the names of blanks."""

    sql: str = ""
    params: Sequence[Any] = ()


class _Blank(Expression):
    """Stands in for one argument while the ORM builds the SQL."""

    def __init__(self, argument: int, values: list[Any]) -> None:
        super().__init__(_FIELDS[type(values[0])])
        self.names = [_blank_name(argument, item) for item in range(len(values))]

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return ", ".join(["%s"] * len(self.names)), [*self.names]

    def get_group_by_cols(self) -> list[Any]:
        return []  # a constant needs no grouping


def prepared(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[tuple[Any, ...]]]:
    """Turns a function that builds a `values_list` into one that returns its rows.

    Positional arguments are values, or lists of them, which `build` may only pass to lookups.
    Keyword arguments reach `build` unchanged. The rows skip the ORM's conversions, so select only
    integers, text, and the models' own boolean and datetime columns.
    """

    @lru_cache(STATEMENTS_KEPT)
    def statement_for(*shape: object) -> _Statement:
        return _Statement()

    @wraps(build)
    def run(*args: P.args, **choices: P.kwargs) -> list[tuple[Any, ...]]:
        lists: list[list[Any]] = [arg if isinstance(arg, list) else [arg] for arg in args]
        if not all(lists):
            return list(build(*args, **choices))  # SQL has no empty list
        values = {
            _blank_name(argument, item): _adapted(value)
            for argument, each in enumerate(lists)
            for item, value in enumerate(each)
        }
        shape: Any = [(type(each[0]), len(each)) for each in lists]
        statement = statement_for(*shape, *choices.items())
        if statement.sql:
            return _run_again(statement, values)
        blanks: Any = [_Blank(argument, each) for argument, each in enumerate(lists)]
        rows = _run_and_record(build(*blanks, **choices), statement, values)
        if not statement.sql:
            raise TypeError(f"{build.__name__} must pass each argument to a lookup as it is.")
        return rows

    return run


def _run_and_record(
    query: QuerySet[Any, Any], statement: _Statement, values: dict[str, Any]
) -> list[tuple[Any, ...]]:
    """Runs the query through the ORM, and keeps its SQL if every blank has a place in it."""

    def record(execute: Callable[..., Any], sql: str, params: Any, *others: Any) -> Any:
        if values.keys() <= set(params or ()):
            statement.params = params
            statement.sql = sql  # set last, since another thread uses the statement once it has SQL
            params = _filled(params, values)
        return execute(sql, params, *others)

    with connection.execute_wrapper(record):
        return list(query)


def _run_again(statement: _Statement, values: dict[str, Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement.sql, _filled(statement.params, values))
        rows: list[tuple[Any, ...]] = cursor.fetchall()
    if connection.vendor != "sqlite":
        return rows
    # SQLite stores times in UTC, without their zone.
    return [
        tuple([each.replace(tzinfo=UTC) if type(each) is datetime else each for each in row])
        for row in rows
    ]


def _adapted(value: object) -> object:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


def _blank_name(argument: int, item: int) -> str:
    return f"<blank {argument}.{item}>"


def _filled(params: Sequence[Any], values: dict[str, Any]) -> list[Any]:
    return [values.get(param, param) for param in params]
