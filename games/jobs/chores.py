"""Regrading, merging and deleting players, whose cost grows with their history.

Each is a row until it is done, so a crash loses none. Its pieces are short transactions with rests
between, and may be repeated. A small one is done by the request that asks for it.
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

# A player with no more than these is dealt with at once, in the thread that asks.
FEW_GAMES, FEW_EVENTS = 30, 5000
# The side process works on one chore for this long, and then takes its next job.
SLICE_SECONDS = 0.5
# How many slices a request waits for. The worker does the rest.
SLICES_AWAITED = 4


@transaction.atomic
def regrade(player_ids: Iterable[int]) -> None:
    """After a change to a source other than events: help seen, or a moderator's ruling."""
    for account in lock_players(player_ids):
        _ask(Chore(kind=Chore.Kind.REGRADE, player=account))


@transaction.atomic
def merge_guest(guest_id: int, account: User) -> None:
    """Happens once however often it is called, since the guest is shut out at once."""
    guests = User.objects.select_for_update().filter(pk=guest_id, is_guest=True, is_active=True)
    if guest := guests.first():
        shut_out(guest.pk)
        _ask(Chore(kind=Chore.Kind.REMOVE, player=guest, heir=account))


def purge(player_id: int) -> None:
    _ask(Chore(kind=Chore.Kind.REMOVE, player_id=player_id))


def work_on_one() -> bool:
    """The worker's step: one slice of one chore, then a rest."""
    return claims.do_one(Chore.objects.all(), lambda chore: time.sleep(aside(_slice, chore.pk)))


def _ask(chore: Chore) -> None:
    chore.claimed_until = timezone.now() + claims.CLAIM
    chore.save()
    transaction.on_commit(partial(_begin, chore))


def _begin(chore: Chore) -> None:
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
        pass  # what was asked for is saved, and the worker takes it up when the claim lapses


def _is_small(chore: Chore, *, is_purge: bool) -> bool:
    games = Game.objects.filter(owner__in=[chore.player_id, chore.heir_id or chore.player_id])
    if games[FEW_GAMES:].exists():
        return False
    return not (is_purge and StoredEvent.objects.filter(game__in=games)[FEW_EVENTS:].exists())


def _slice(chore_id: int) -> float:
    """Gives the seconds to rest before the next."""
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
