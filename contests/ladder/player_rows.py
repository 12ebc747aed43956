"""What becomes of the climbs of a guest who signs in, or of a player who is deleted."""

from collections.abc import Iterator, Sequence

from contests.ladder.climbing import latest_rung
from contests.ladder.streaks import streaks_of
from contests.models import Rung
from games.store.locks import lock_anyone
from games.store.pieces import piece, updating


def handing_over(guest_id: int, account_id: int) -> Iterator[float]:
    rungs = Rung.objects.filter(player=guest_id)
    for cells in list(rungs.filter(is_latest=True).values_list("cells", flat=True)):
        yield piece(_keep_longer_climb, guest_id, account_id, cells)
    yield from updating(rungs.filter(is_latest=False), player=account_id)


def purging(player_ids: Sequence[int]) -> Iterator[float]:
    """Deletes nothing, since each rung and its marks have gone with its game."""
    yield from ()


def _keep_longer_climb(guest_id: int, account_id: int, cells: int) -> None:
    """Lets one climb go on, and ends the other where it stands.

    Adding them up would let a player try each game as a guest, and bring along only the wins.
    """
    lock_anyone([guest_id, account_id])
    latest = Rung.objects.filter(cells=cells, is_latest=True)
    if all(latest_rung(each, cells) for each in (guest_id, account_id)):
        shorter = min(guest_id, account_id, key=lambda player_id: _stake(player_id, cells))
        latest.filter(player=shorter, game__summary__outcome="abandoned").update(is_latest=False)
        latest.filter(player=shorter).update(is_latest=False, cut_short=True, to_be_ended=True)
    latest.filter(player=guest_id).update(player=account_id)


def _stake(player_id: int, cells: int) -> tuple[int, int, bool]:
    """What the player would lose if their climb ended now."""
    streaks, last = streaks_of(player_id, cells), latest_rung(player_id, cells)
    return streaks.streak, streaks.held, bool(last and not last.outcome)
