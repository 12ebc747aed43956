"""What a tournament's page makes of the `?ref=` in a portal's link."""

from contests.models import Tournament
from contests.references import NOT_INVITED, OTHER_REFERENCE, REFERENCE_USED, uninvited, used
from frontend.contests.references import fault_in


def link_fault(tournament: Tournament, viewer_id: int | None, given: str) -> str:
    """Says why this viewer cannot enter with the reference. It is empty if they can."""
    if fault := fault_in(given):
        return fault
    own = tournament.entrants.filter(player=viewer_id).first()
    if not own and tournament.status != "closed" and uninvited(tournament, [given]):
        return NOT_INVITED
    if not given:
        return ""
    if own and own.reference:
        return "" if own.reference == given else OTHER_REFERENCE
    return REFERENCE_USED if used(tournament, [given]) else ""
