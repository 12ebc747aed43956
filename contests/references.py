"""References: a portal's names for its entrants.

A reference belongs to one attempt, and an attempt has at most one reference.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress

from django.db import IntegrityError, transaction

from contests.models import Contest, Ticket, Tournament
from contests.phases import is_over
from games import storage
from games.errors import Forbidden
from games.rules.errors import Refusal

OTHER_REFERENCE = (
    "This browser has already entered with another link. To play with this one, open it in "
    "a private window or another browser."
)
REFERENCE_USED = (
    "This link has been used. Go on in the browser where you began, or sign in if you "
    "played with an account. If it was not you, ask for a new link."
)
NOT_INVITED = "Only those who were sent a link of their own can enter. Open yours, or ask for one."


def issue_tickets(place: Contest | Tournament, references: Iterable[str]) -> None:
    """Keeps a new contest or tournament to these references, if there are any."""
    key = "contest" if isinstance(place, Contest) else "tournament"
    tickets = [Ticket(reference=each, **{key: place}) for each in set(references)]
    storage.count_stored(place.host_id, storage.TICKET * len(tickets))
    Ticket.objects.bulk_create(tickets)


def uninvited(place: Contest | Tournament, references: Collection[str]) -> set[str]:
    """Those of these references that may not enter. An entrant with none has the empty one."""
    if not (references and place.tickets.exists()):
        return set()
    held = place.tickets.filter(reference__in=references).values_list("reference", flat=True)
    return set(references).difference(held)


def use_tickets(place: Contest | Tournament, references: Collection[str]) -> None:
    """Call it in the transaction that gives these references to their entrants."""
    if given := [each for each in references if each]:
        place.tickets.filter(reference__in=given).update(is_used=True)


def used(place: Contest | Tournament, references: Collection[str]) -> set[str]:
    """Those of these references that an entrant has, or that are listed and a deleted one had."""
    if not (given := [each for each in references if each]):
        return set()
    holders = place.entries if isinstance(place, Contest) else place.entrants
    held = holders.filter(reference__in=given).values_list("reference", flat=True)
    spent = place.tickets.filter(reference__in=given, is_used=True)
    return set(held.union(spent.values_list("reference", flat=True)))


def takes_references(contest: Contest) -> bool:
    """Whether a contest's entries may carry references, which only its host can read."""
    return contest.traits.takes_references and (bool(contest.host_id) or contest.tickets.exists())


def check_reference(contest: Contest, player_id: int | None, reference: str) -> None:
    """Refuses a reference, or the lack of one, that this player cannot enter with."""
    own = contest.entries.filter(player=player_id, stands=True).first()
    if own and reference in ("", own.reference):
        return
    if own and own.reference:
        raise Refusal("other_reference", OTHER_REFERENCE)
    if uninvited(contest, [reference]):
        raise Forbidden("not_invited", NOT_INVITED)
    # Another request of this player's may have used it since `own` was read.
    theirs = contest.entries.filter(reference=reference, player=player_id, stands=True)
    if used(contest, [reference]) and not theirs.exists():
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
            use_tickets(contest, [reference])
            return
    check_reference(contest, player_id, reference)  # another request may have come between
