"""What `solve` and `rate` share: ranges of deals in, and a result for each out, in order."""

import gc
import os
import re
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

from games.management.progress import progress_bar
from games.rules.deals import parse_deal_number
from games.rules.errors import BadInput, Refusal, shortened
from games.solver.interrupts import interrupt_fatal

if TYPE_CHECKING:
    from games.solver.search import Solver

# A deal's verdict, and what to print.
Answer: TypeAlias = tuple[str, str]

COMPILING = "Compiling the solver, which takes about ten seconds. Later runs start at once."
KILLED = "One of its processes was killed. If memory ran out, use fewer with --jobs."
_RANGE = re.compile(r"(.*\d)\s*(?:-|–|\.\.)\s*(#?\d.*)")


def add_range_arguments(parser: ArgumentParser, nargs: str) -> None:
    parser.add_argument(
        "deals", nargs=nargs, metavar="DEAL", help="a number or a range, such as 617 or 1-1000"
    )
    parser.add_argument("--json", action="store_true", help="print a JSON object a line")
    parser.add_argument(
        "-j", "--jobs", type=int, metavar="N", help="use at most N cores (default: all)"
    )


def deal_range(argument: str) -> range:
    ends = match.groups() if (match := _RANGE.fullmatch(argument)) else (argument, argument)
    first, last = map(parse_deal_number, ends)
    if first > last or first < 0 < last:
        cause = f"“{shortened(argument)}” is not a range. It must rise, from 1 or above."
        raise BadInput("bad_deal", cause)
    return range(first, last + 1)


def ready_solver() -> "Solver":
    from freecell_site.operations.data_dir import open_data_dir

    if "NUMBA_CACHE_DIR" not in os.environ:
        open_data_dir()
    # Numba's objects are many and live to the end, so collecting would only slow start and exit.
    gc.disable()
    # Numba calls back from C, where a `KeyboardInterrupt` would be lost and the run would go on.
    with interrupt_fatal():
        from games.solver.loading import load_solver

        solver = load_solver(before_compiling=lambda: print(COMPILING, file=sys.stderr))
    gc.freeze()
    gc.enable()
    return solver


def print_answers(
    label: str, answer: Callable[["Solver", int], Answer], ranges: list[range], jobs: int | None
) -> Counter[str]:
    """Returns how many deals had each verdict."""
    if jobs is not None and jobs < 1:
        raise BadInput("bad_request", "--jobs must be 1 or more.")
    solver, total, verdicts = ready_solver(), sum(map(len, ranges)), Counter[str]()
    # A bar would get in the way of results on the screen, or of a pager.
    goes_to_a_file = sys.stdout.seekable() and not sys.stdout.isatty()
    processes = _processes(min(total, jobs or total))

    from concurrent.futures import BrokenExecutor

    from games.solver.bulk import in_order

    try:
        with (
            in_order(solver, answer, chain(*ranges), processes) as batches,
            progress_bar(label, total if goes_to_a_file else 0) as advance,
        ):
            for batch in batches:
                verdicts.update(verdict for verdict, _ in batch)
                print("\n".join([text for _, text in batch]), flush=True)
                advance(len(batch))
    except BrokenExecutor:
        raise Refusal("killed", KILLED) from None
    return verdicts


def _processes(most: int) -> int:
    if most == 1:
        return 1
    from loky import cpu_count  # unlike Python's, it heeds affinity and a container's quota

    return min(most, int(cpu_count()))
