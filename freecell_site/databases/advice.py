"""Tells an operator in one sentence why the database cannot be used, and how to fix it."""

from django.db import OperationalError, connection

from freecell_site.operations.logs import without_secrets

# Each fix is listed under a part of SQLite's error message.
SQLITE_MENDS = {
    "malformed": "move it away, and run `freecell restore` with your latest backup",
    "not a database": "move it away, and run `freecell restore` with your latest backup",
    "locked": "stop the other program that is writing to it",
    "full": "make room on its disk",
    "no such": "run `freecell setup`",
}
USUAL_SQLITE_MEND = "let this user write to it and its folder, or set FREECELL_DATA_DIR to another"


def advice_on(failure: OperationalError) -> str:
    if connection.vendor == "sqlite":
        mends = (mend for sign, mend in SQLITE_MENDS.items() if sign in str(failure))
        name = connection.settings_dict["NAME"]
        return f"Cannot use the database {name} ({failure}): {next(mends, USUAL_SQLITE_MEND)}."
    cause = without_secrets(_why_postgresql_refuses() or str(failure)).partition("\n")[0]
    return f"Cannot use PostgreSQL ({cause}): check that it is running, and check DATABASE_URL."


def _why_postgresql_refuses() -> str | None:
    """Connects directly to get the real error. The pool says only that it has no connection."""
    import psycopg

    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        return str(error)
    return None
