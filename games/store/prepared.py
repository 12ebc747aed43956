"""Queries whose SQL is worked out once.

The ORM can take longer to build a query than the database does to run it, and holds the
interpreter lock meanwhile. That matters for the few queries that every game ends with.
"""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, cast

from django.db import connection
from django.db.models import BigIntegerField, CharField, DateTimeField, Expression, Field, QuerySet

P = ParamSpec("P")

_FIELDS: dict[type, "Field[Any, Any]"] = {
    str: CharField(),
    int: BigIntegerField(),
    datetime: DateTimeField(),
}
# Each length of a list has its own SQL.
SHAPES_KEPT = 64


class _Place(NamedTuple):
    argument: int
    item: int


class _Blank(Expression):
    """Stands for one argument: a value, or a list of them."""

    def __init__(self, argument: int, kind: type, length: int) -> None:
        super().__init__(_FIELDS[kind])
        self._places = [_Place(argument, item) for item in range(length)]

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return ", ".join(["%s"] * len(self._places)), [*self._places]

    def get_group_by_cols(self) -> list[Any]:
        return []  # like any constant


def prepared(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[tuple[Any, ...]]]:
    """Makes a function that builds a `values_list` into one that gives its rows.

    Positional arguments are values, or lists of them, which `build` may only pass to lookups.
    Keyword arguments reach it as they are, and it is called again for each new set of them.
    """

    @lru_cache(SHAPES_KEPT)
    def compiled(*shapes: tuple[type, int], **choices: Any) -> tuple[Any, str, Any]:
        blanks: Any = [_Blank(argument, *shape) for argument, shape in enumerate(shapes)]
        compiler = build(*blanks, **choices).query.get_compiler(connection.alias)
        sql, params = compiler.as_sql()
        if not all(_Place(argument, 0) in params for argument in range(len(shapes))):
            raise TypeError(f"{build.__name__} must pass each argument to a lookup as it is.")
        return compiler, sql, params

    @wraps(build)
    def run(*args: P.args, **choices: P.kwargs) -> list[tuple[Any, ...]]:
        lists: list[list[Any]] = [arg if isinstance(arg, list) else [arg] for arg in args]
        if not all(lists):
            return list(build(*args, **choices))  # SQL has no empty list
        shapes: Any = [(type(each[0]), len(each)) for each in lists]
        compiler, sql, params = compiled(*shapes, **cast(Any, choices))
        with connection.cursor() as cursor:
            cursor.execute(sql, [_filled(param, lists) for param in params])
            return list(compiler.results_iter([cursor.fetchall()], tuple_expected=True))

    return run


def _filled(param: object, lists: list[list[Any]]) -> Any:
    if not isinstance(param, _Place):
        return param
    value = lists[param.argument][param.item]
    return _FIELDS[type(value)].get_db_prep_value(value, connection)
