"""What a contest's page makes of the `?ref=` in a portal's link."""

from msgspec import ValidationError, convert

from contests.api import LONGEST_REFERENCE, Reference
from contests.models import Contest
from contests.phases import phase_of
from contests.references import check_reference, takes_references
from games.rules.errors import Refusal


def reference_context(contest: Contest, viewer_id: int | None, given: str) -> dict[str, str]:
    """The `reference` to enter with, or the `link_fault` that is shown in place of an attempt."""
    if not takes_references(contest) or (not given and phase_of(contest) == "closed"):
        return {}
    if fault := fault_in(given):
        return {"link_fault": fault}
    try:
        check_reference(contest, viewer_id, given)
    except Refusal as refusal:
        return {"link_fault": refusal.message}
    return {"reference": given}


def fault_in(given: str) -> str:
    """Says why a text cannot be a reference. It is empty if it can."""
    try:
        convert(given, Reference)
    except ValidationError:
        cause = "has a character that is not allowed"
        if len(given) > LONGEST_REFERENCE:
            cause = f"is longer than {LONGEST_REFERENCE} characters"
        return f"The reference in this link {cause}. Ask its sender for a new link."
    return ""
