"""What becomes of the tournaments of a guest who signs in, or a player who is deleted.

Their attempts are `Entry` rows, which `contests.player_rows` sees to.
"""

from collections.abc import Iterator, Sequence

from contests.models import Entrant, Tournament
from games.store.pieces import deleting, key_batches, piece, updating


def handing_over(guest_id: int, account_id: int) -> Iterator[float]:
    for some in key_batches(Entrant.objects.filter(player=guest_id)):
        yield piece(_merge_entrants, some, account_id)
    yield from updating(Tournament.objects.filter(host=guest_id), host=account_id)


def purging(player_ids: Sequence[int]) -> Iterator[float]:
    yield from deleting(Entrant.objects.filter(player__in=player_ids))
    yield from updating(Tournament.objects.filter(host__in=player_ids), host=None)


def _merge_entrants(entrant_ids: Sequence[int], account_id: int) -> None:
    """Where both had entered, the account's row takes over the guest's reference and removal."""
    moving = Entrant.objects.filter(pk__in=entrant_ids)
    both = Entrant.objects.filter(player=account_id, tournament__in=moving.values("tournament"))
    for kept in both:
        other = moving.get(tournament=kept.tournament_id)
        other.delete()
        kept.reference = kept.reference or other.reference
        kept.is_removed |= other.is_removed
        kept.save()
    moving.update(player=account_id)
