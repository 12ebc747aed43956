"""References: a portal's names for its entrants.

A reference belongs to one attempt, and an attempt has at most one reference.
"""

from contextlib import suppress

from django.db import IntegrityError, transaction

from contests.models import Contest
from contests.phases import is_over
from games.rules.errors import Refusal

OTHER_REFERENCE = (
    "This browser has already entered with another link. To play with this one, open it in "
    "a private window or another browser."
)
REFERENCE_USED = (
    "This link has been used. Go on in the browser where you began, or sign in if you "
    "played with an account. If it was not you, ask for a new link."
)


def takes_references(contest: Contest) -> bool:
    """Whether a contest's entries may carry references, which only its host can read."""
    return bool(contest.host_id) and contest.traits.takes_references


def check_reference(contest: Contest, player_id: int | None, reference: str) -> None:
    """Refuses a reference that this player's attempt, begun or not, cannot carry."""
    own = contest.entries.filter(player=player_id, stands=True).first()
    if own and own.reference == reference:
        return
    if own and own.reference:
        raise Refusal("other_reference", OTHER_REFERENCE)
    if contest.entries.filter(reference=reference).exclude(player=player_id, stands=True).exists():
        raise Refusal("reference_used", REFERENCE_USED)
    if own and is_over(contest):
        raise Refusal(
            "contest_closed",
            "Your attempt was made without this link, and the results are now final. "
            "Tell whoever sent the link which attempt is yours.",
        )


def attach_reference(contest: Contest, player_id: int, reference: str) -> None:
    """Adds a reference to an attempt that has begun. Doing so again changes nothing."""
    check_reference(contest, player_id, reference)
    without = contest.entries.filter(player=player_id, stands=True, reference="")
    with suppress(IntegrityError), transaction.atomic():
        if without.update(reference=reference):
            return
    check_reference(contest, player_id, reference)  # another request may have come between
