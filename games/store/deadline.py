"""How long a process that serves players waits for its database.

Commands such as `migrate` and `backup` have no deadline, since one statement may take minutes.
"""

# Two of these waits in a row still give a player an answer within ten seconds.
DATABASE_SECONDS = 3

_is_enforced = False


def enforce() -> None:
    """Turns the deadline on. Call it before the process opens any connection to serve with."""
    global _is_enforced
    _is_enforced = True


def seconds() -> float | None:
    return DATABASE_SECONDS if _is_enforced else None
