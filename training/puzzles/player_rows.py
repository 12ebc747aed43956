"""What becomes of the puzzles and the skill of a guest who signs in, or a player who is deleted."""

from collections.abc import Iterator, Sequence

from games.store.locks import lock_anyone
from games.store.pieces import key_batches, piece, updating
from training.models import PuzzleGame, StoredPuzzle
from training.puzzles.own import keep_latest
from training.puzzles.ratings import forget_ratings


def handing_over(guest_id: int, account_id: int) -> Iterator[float]:
    tries = PuzzleGame.objects.filter(player=guest_id)
    if tries.filter(counts=True).exists():
        yield piece(_keep_surer_skill, guest_id, account_id)
    yield from updating(tries.filter(counts=False), player=account_id)
    for some in key_batches(StoredPuzzle.objects.filter(owner=guest_id)):
        yield piece(StoredPuzzle.objects.filter(pk__in=some).update, owner=account_id)
        yield piece(keep_latest, account_id)


def purging(player_ids: Sequence[int]) -> Iterator[float]:
    for some in key_batches(PuzzleGame.objects.filter(player__in=player_ids)):
        yield piece(_forget_tries, some)


def _keep_surer_skill(guest_id: int, account_id: int) -> None:
    """Keeps the skill that rests on more puzzles. The other's tries become unrated history.

    Counting both would let a player try each puzzle as a guest, and bring only the solved ones.
    """
    lock_anyone([guest_id, account_id])
    counted = PuzzleGame.objects.filter(counts=True)
    fewer = min(guest_id, account_id, key=lambda each: counted.filter(player=each).count())
    counted.filter(player=fewer).update(counts=False)
    counted.filter(player=guest_id).update(player=account_id)


def _forget_tries(ids: Sequence[int]) -> None:
    tries = PuzzleGame.objects.filter(pk__in=ids)
    forget_ratings(list(tries.values_list("puzzle", flat=True)))
    tries.delete()
