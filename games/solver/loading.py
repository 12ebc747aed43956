"""Makes a solver whose kernels are ready. They are compiled once, into `NUMBA_CACHE_DIR`."""

import multiprocessing
import os
from collections.abc import Callable
from pathlib import Path

# NumPy would start a thread a core for linear algebra that is never done.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from filelock import FileLock
from numba.core import event

from games.solver.children import follow_parent
from games.solver.search import Solver


def load_solver(before_compiling: Callable[[], object] = lambda: None) -> Solver:
    solver = Solver()
    if not _load_from_cache(solver):
        before_compiling()
        # The first process to come compiles; the others wait, then read its cache.
        with FileLock(Path(os.environ["NUMBA_CACHE_DIR"], "compile.lock")):
            if not _load_from_cache(solver):
                _compile_in_a_child()
                solver.load_kernels()
    return solver


class _NotCached(Exception):
    pass


class _NoCompiling(event.Listener):
    def on_start(self, event: object) -> None:
        raise _NotCached

    def on_end(self, event: object) -> None:
        pass


def _load_from_cache(solver: Solver) -> bool:
    try:
        with event.install_listener("numba:compile", _NoCompiling()):
            solver.load_kernels()
    except _NotCached:
        return False
    return True


def _compile_in_a_child() -> None:
    """The compiler never gives its memory back, and cannot be interrupted cleanly."""
    child = multiprocessing.get_context("spawn").Process(target=_compile, daemon=True)
    child.start()
    child.join()


def _compile() -> None:
    follow_parent()
    Solver().load_kernels()
