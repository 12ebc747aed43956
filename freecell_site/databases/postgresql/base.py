"""Django's PostgreSQL backend, with durable commits and a deadline for every answer."""

from typing import Any, Self

import psycopg
from django.db import DEFAULT_DB_ALIAS
from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus

from games.store import deadline
from games.store.giving_way import give_way


class ConnectionWithDeadline(psycopg.Connection[Any]):
    """Gives up on a server that has stopped answering.

    No setting can do that: a frozen server keeps no timeouts, and its kernel still acknowledges
    every packet.
    """

    @classmethod
    def connect(cls, *args: Any, **options: Any) -> Self:
        connection = super().connect(*args, **options)
        # This is a statement because PgBouncer refuses settings among the start-up parameters.
        connection.execute("SET synchronous_commit = on")
        return connection

    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        try:
            return super().wait(gen, *args, **{"timeout": deadline.seconds(), **options})
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()  # the query is still unanswered, so the connection is of no use
            raise psycopg.OperationalError("PostgreSQL has stopped answering") from None


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], alias: str = DEFAULT_DB_ALIAS) -> None:
        super().__init__(settings_dict, alias)
        self.execute_wrappers.append(give_way)
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = ConnectionWithDeadline
