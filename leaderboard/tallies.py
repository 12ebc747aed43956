"""Checks and recounts `Tally`, which is otherwise written only by the database's triggers."""

from django.db import connection, transaction

# A band is the keys that differ only in this many low bits: one score, one count of moves, or
# about a second. The triggers use the same number.
BAND_BITS = 32

_FLAGS = "best_of_all", "best_of_clean", "best_of_first"
_COLUMNS = f"board, band, {', '.join(_FLAGS)}"
_STORED = f"SELECT {_COLUMNS} FROM leaderboard_tally"
_SUMS = ", ".join(f"SUM(CAST({flag} AS integer))" for flag in _FLAGS)
_COUNTED = f"SELECT board, key >> {BAND_BITS}, {_SUMS} FROM leaderboard_standing GROUP BY 1, 2"


def are_right() -> bool:
    """Compares the tallies with a fresh count, in one statement so that no write comes between."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT EXISTS ({_STORED} EXCEPT {_COUNTED}) OR EXISTS ({_COUNTED} EXCEPT {_STORED})"
        )
        return not cursor.fetchone()[0]


@transaction.atomic
def recount() -> None:
    with connection.cursor() as cursor:
        # This deletes nothing, but fires the trigger that makes other writers wait.
        cursor.execute("DELETE FROM leaderboard_standing WHERE FALSE")
        cursor.execute("DELETE FROM leaderboard_tally")
        cursor.execute(f"INSERT INTO leaderboard_tally ({_COLUMNS}) {_COUNTED}")
