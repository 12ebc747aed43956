"""What a tournament's page makes of the `?ref=` in a portal's link."""

from contests.models import Tournament
from contests.references import OTHER_REFERENCE, REFERENCE_USED
from frontend.contests.references import fault_in


def link_fault(tournament: Tournament, viewer_id: int | None, given: str) -> str:
    """Says why this viewer cannot enter with the reference. It is empty if they can."""
    if not given:
        return ""
    if fault := fault_in(given):
        return fault
    own = tournament.entrants.filter(player=viewer_id).first()
    if own and own.reference:
        return "" if own.reference == given else OTHER_REFERENCE
    return REFERENCE_USED if tournament.entrants.filter(reference=given).exists() else ""
