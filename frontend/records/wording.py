"""Formats times, numbers, dates and errors for these pages."""

from datetime import date

from games.rules.errors import Refusal

NO_FIGURE = "–"
# The mark on a win that is not `clean`. A review is part of a replay, and so is a pasted solution.
AIDED = "Hint or replay used"


def clock_time(elapsed_ms: int | None, *, tenths: bool = False) -> str:
    """Formats a duration as a clock shows it.

    >>> clock_time(83_490), clock_time(83_490, tenths=True), clock_time(3_723_000)
    ('1:23', '1:23.4', '1:02:03')
    """
    if elapsed_ms is None:
        return NO_FIGURE
    minutes, seconds = divmod(elapsed_ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{whole}.{elapsed_ms % 1000 // 100}" if tenths else whole


def grouped(number: int | None) -> str:
    return NO_FIGURE if number is None else f"{number:,}"


def percentage(part: int, whole: int) -> str:
    """Formats a share. Only none is 0%, and only all is 100%.

    >>> percentage(2, 3), percentage(1, 1000), percentage(999, 1000), percentage(4, 4)
    ('67%', '1%', '99%', '100%')
    """
    rounded = round(100 * part / whole)
    return f"{min(max(rounded, 1), 99) if 0 < part < whole else rounded}%"


def day(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"


def complaint(error: Exception) -> str:
    """Says why a query string was refused."""
    if isinstance(error, Refusal):
        return error.message
    return "That address asks for a filter or a page that does not exist."
