"""A tournament's results as CSV, with a row for each entrant."""

import csv
import io

from contests.models import Tournament
from contests.tournaments.table import Attempted, attempts_of, lines_of

TOTALS = "Rank", "Player", "Reference", "Won", "Cards home", "Moves", "Seconds"
OF_A_DEAL = "result", "moves", "seconds", "cards home"
# The file takes a few milliseconds to write with up to this many.
FEW_ATTEMPTS = 500
# A spreadsheet runs a cell that begins with one of these as a formula.
FORMULA_STARTS = "=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20"


def results_csv(tournament: Tournament) -> bytes:
    """The byte-order mark tells Excel that the names are in UTF-8."""
    lines, text = lines_of(tournament), io.StringIO()
    attempts = attempts_of(tournament, [line.player_id for line in lines])
    # Quotes keep a name in one cell even where the spreadsheet splits at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    deals = range(1, tournament.deals + 1)
    writer.writerow([*TOTALS, *(f"Deal {deal} {each}" for deal in deals for each in OF_A_DEAL)])
    for line in lines:
        won, cards_home, moves, elapsed_ms, _ = line.totals
        cells = [cell for each in attempts.get(line.player_id, ()) for cell in _cells(each)]
        cells += [""] * (len(deals) * len(OF_A_DEAL) - len(cells))
        names = _as_text(line.name), _as_text(line.reference)
        writer.writerow([line.rank, *names, won, cards_home, moves, elapsed_ms / 1000, *cells])
    return text.getvalue().encode("utf-8-sig")


def _cells(attempt: Attempted) -> tuple[object, ...]:
    seconds = None if attempt.elapsed_ms is None else attempt.elapsed_ms / 1000
    return attempt.status.replace("_", " "), attempt.moves, seconds, attempt.cards_home


def _as_text(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
