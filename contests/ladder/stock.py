"""The ladder's stock of deals, which are proved winnable ahead of time so that nobody waits.

The list that New Deal falls back on will not do here, because it is published with the program.
"""

from functools import partial

from contests.models import SpareDeal
from games.jobs import claims
from games.jobs.solver_lanes import BACKGROUND, QUICK
from games.play.from_threads import on_the_loop
from games.solver.dealing import UNGUESSABLE_DEALS, random_winnable
from games.store.threads import write_between_moves

# Enough for a class that starts together, or for the time that a long review takes the worker.
SLOTS = 100


def has_spare(cells: int) -> bool:
    return SpareDeal.objects.filter(cells=cells, deal__isnull=False).exists()


def is_short() -> bool:
    return SpareDeal.objects.filter(deal=None).exists()


def take_spare(cells: int) -> int | None:
    """Takes a deal out of the stock, if there is one. Call it in the transaction that deals it."""
    filled = SpareDeal.objects.filter(cells=cells, deal__isnull=False)
    for pk, number in filled.select_for_update(skip_locked=True).values_list("pk", "deal")[:1]:
        SpareDeal.objects.filter(pk=pk).update(deal=None)
        return number
    return None


def draw_now(cells: int, player_id: int) -> int:
    """Draws a deal while the stock is empty. The first draw also has the worker begin a stock."""
    if not SpareDeal.objects.filter(cells=cells).exists():
        slots = [SpareDeal(cells=cells, slot=slot) for slot in range(SLOTS)]
        write_between_moves(partial(SpareDeal.objects.bulk_create, slots, ignore_conflicts=True))
    claims.wake_worker()
    return on_the_loop(partial(QUICK.run, player_id, random_winnable, cells, UNGUESSABLE_DEALS))


def restock() -> bool:
    """The worker's step: fills one slot. False if none was empty."""
    empty = SpareDeal.objects.filter(deal=None)
    if not (slot := empty.order_by("slot", "cells").first()):
        return False
    number = BACKGROUND.submit(random_winnable, slot.cells, UNGUESSABLE_DEALS).result()
    write_between_moves(partial(empty.filter(pk=slot.pk).update, deal=number))
    return True
