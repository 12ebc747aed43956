"""The names that the pages use for tournaments."""

from contests.tournaments.standings import TournamentSummary
from games.domain.difficulties import DIFFICULTIES

PHASES = {"scheduled": "To come", "open": "Open", "closed": "Closed"}


def name_of(tournament: TournamentSummary) -> str:
    if tournament.title:
        return tournament.title
    if tournament.club:
        return f"{tournament.club.name} tournament"
    return f"{tournament.host}’s tournament" if tournament.host else "FreeCell tournament"


def list_line(tournament: TournamentSummary) -> dict[str, object]:
    """A tournament as a line of a list."""
    return {
        "tournament": tournament,
        "name": name_of(tournament),
        "label": DIFFICULTIES[tournament.difficulty].label,
        "phase": PHASES[tournament.status],
    }
