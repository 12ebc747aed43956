"""Chores: regrading, merging and deleting players, which take longer the more they have played.

A chore is a row until it is done, so a crash loses none. It runs in pieces: short transactions
that are safe to repeat, with rests between them. The request that asks for a small chore does it.
"""

import time
from collections.abc import Iterable, Iterator
from functools import partial

from django.db import transaction
from django.utils import timezone

from accounts.deletion import shut_out
from accounts.models import User
from games.errors import Unavailable
from games.jobs import claims
from games.jobs.removal import handing_over, purging
from games.jobs.side_process import aside
from games.models import Chore, Game, StoredEvent
from games.store.following import regrading
from games.store.locks import lock_players
from games.store.pieces import rest_after
from games.store.threads import DATABASE_FAILURES

# A chore on no more games and events than these is done at once, in the thread that asks for it.
FEW_GAMES, FEW_EVENTS = 30, 5000
# The side process works on one chore for this long, and then takes its next job.
SLICE_SECONDS = 0.5
# How many slices a request waits for. The worker does the rest.
SLICES_AWAITED = 4


@transaction.atomic
def regrade(player_ids: Iterable[int]) -> None:
    """Has the players' best wins worked out again, after help, a ruling or a ban."""
    for account in lock_players(player_ids):
        _ask(Chore(kind=Chore.Kind.REGRADE, player=account))


@transaction.atomic
def merge_guest(guest_id: int, account: User) -> None:
    """Gives a guest's games to an account. A second call does nothing: the guest is shut out."""
    guests = User.objects.select_for_update().filter(pk=guest_id, is_guest=True, is_active=True)
    if guest := guests.first():
        shut_out(guest.pk)
        _ask(Chore(kind=Chore.Kind.REMOVE, player=guest, heir=account))


def purge(player_id: int) -> None:
    """Deletes a player and all of their games."""
    _ask(Chore(kind=Chore.Kind.REMOVE, player_id=player_id))


def work_on_one() -> bool:
    """The worker's step: works on one chore for a slice of time, and then rests."""
    return claims.do_one(Chore.objects.all(), lambda chore: time.sleep(aside(_slice, chore.pk)))


def _ask(chore: Chore) -> None:
    chore.claimed_until = timezone.now() + claims.CLAIM
    chore.save()
    transaction.on_commit(partial(_begin, chore))


def _begin(chore: Chore) -> None:
    """Does a small chore now, or starts a large one and leaves the rest to the worker."""
    row = Chore.objects.filter(pk=chore.pk)
    is_purge = chore.kind == Chore.Kind.REMOVE and not chore.heir_id
    try:
        if _is_small(chore, is_purge=is_purge):
            for _ in _pieces(chore):
                pass
            return
        for _ in range(0 if is_purge else SLICES_AWAITED):
            if row.exists():
                aside(_slice, chore.pk)
        row.update(claimed_until=None)
    except (Unavailable, *DATABASE_FAILURES):
        pass  # the chore is saved, and the worker takes it up when its claim expires


def _is_small(chore: Chore, *, is_purge: bool) -> bool:
    games = Game.objects.filter(owner__in=[chore.player_id, chore.heir_id or chore.player_id])
    if games[FEW_GAMES:].exists():
        return False
    return not (is_purge and StoredEvent.objects.filter(game__in=games)[FEW_EVENTS:].exists())


def _slice(chore_id: int) -> float:
    """Works on a chore for up to `SLICE_SECONDS`, and returns the seconds to rest afterwards."""
    chore, end = Chore.objects.filter(pk=chore_id).first(), None
    for seconds in _pieces(chore) if chore else ():
        end = end or time.monotonic() + SLICE_SECONDS
        if time.monotonic() + rest_after(seconds) > end:
            return rest_after(seconds)
        time.sleep(rest_after(seconds))
    return 0


def _pieces(chore: Chore) -> Iterator[float]:
    if chore.kind == Chore.Kind.REGRADE:
        yield from regrading([chore.player_id])
        Chore.objects.filter(pk=chore.pk).delete()
    elif chore.heir_id:
        yield from handing_over(chore.player_id, chore.heir_id)
    else:
        yield from purging([chore.player_id])
