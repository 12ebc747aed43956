"""Checks and mends `Tally`. In ordinary running only its triggers write it."""

from django.db import connection, transaction

# The triggers use the same number. A band is then one score, one count of moves, or a second.
BAND_BITS = 32

_FLAGS = "best_of_all", "best_of_clean", "best_of_first"
_COLUMNS = f"board, band, {', '.join(_FLAGS)}"
_STORED = f"SELECT {_COLUMNS} FROM leaderboard_tally"
_SUMS = ", ".join(f"SUM(CAST({flag} AS integer))" for flag in _FLAGS)
_COUNTED = f"SELECT board, key >> {BAND_BITS}, {_SUMS} FROM leaderboard_standing GROUP BY 1, 2"


def are_right() -> bool:
    """One statement, so it sees one moment however many people are winning."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT EXISTS ({_STORED} EXCEPT {_COUNTED}) OR EXISTS ({_COUNTED} EXCEPT {_STORED})"
        )
        return not cursor.fetchone()[0]


@transaction.atomic
def recount() -> None:
    with connection.cursor() as cursor:
        # It changes nothing, but fires the trigger that makes other writers wait.
        cursor.execute("DELETE FROM leaderboard_standing WHERE FALSE")
        cursor.execute("DELETE FROM leaderboard_tally")
        cursor.execute(f"INSERT INTO leaderboard_tally ({_COLUMNS}) {_COUNTED}")
