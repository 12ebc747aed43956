"""Compiles the solver's kernels and the shuffle into the browser's `solver.wasm`.

The module carries a section of tables, which hold all else that its scripts take from Python.
"""

import hashlib
import inspect
import json
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numba import from_dtype, types

from games.rules import deals
from games.rules.board import CELLS
from games.rules.cards import DECK
from games.rules.rulebook import rulebook
from games.solver import curio, dealing
from games.solver.kernels import attempts, records
from games.solver.kernels.jit import Record, inline
from games.solver.kernels.text import spell_line
from games.solver.schedule import GLANCE, SCHEDULES
from games.solver.sentences import BLANK_FORMS, NUMBERS, SENTENCES
from tools import webassembly

MODULE_FILE = Path(__file__).parents[1] / "frontend/static/frontend/solver/solver.wasm"

# Up to these budgets no table fills sooner than the server's does, so the results are the same.
SAME_STEPS, SAME_SHORTENING = 200_000, 66_000
WORKSPACE = records.workspace_type(
    nodes=SAME_STEPS + 2 * records.MOST_MOVES, hash_slots=1 << 19, proof_slots=1 << 19
)
SHUFFLED = np.dtype([("cards", "u1", len(DECK))])

# The memory holds the module's constants, then the stack, which grows down, and then the records.
PAGE = 1 << 16
STACK_TOP = 2 * PAGE
SHUFFLED_AT = STACK_TOP
WORKSPACE_AT = SHUFFLED_AT + 64

_SCHEDULES = np.concatenate([*SCHEDULES, GLANCE])
_shuffle = inline(deals.shuffle)


def advance(space: Record, schedule: int, steps: int, shortening: int, length: int) -> int:
    return attempts.advance(space, _SCHEDULES[schedule], steps, shortening, length)


def spell_most_promising(space: Record) -> int:
    spell_line(space, space.most_promising)
    return 0


def shuffle(shuffled: Record, number: int) -> int:
    _shuffle(number, shuffled.cards)
    return 0


def tables() -> dict[str, Any]:
    """`SolverTables` in `frontend/types/solver.d.ts` describes these."""
    fields: Any = WORKSPACE.fields
    return {
        "memory": {
            "pages": -(-(WORKSPACE_AT + WORKSPACE.itemsize) // PAGE),
            "stack_top": STACK_TOP,
            "shuffled": SHUFFLED_AT,
            "workspace": WORKSPACE_AT,
            "text": WORKSPACE_AT + fields["text"][1],
            "text_length": WORKSPACE_AT + fields["text_length"][1],
        },
        "endings": {
            "won": records.WON,
            "lost": records.LOST,
            "invalid": records.INVALID,
            "unfinished": records.UNFINISHED,
        },
        "glance": len(SCHEDULES),
        "deals": {
            "deck": DECK,
            "places": _places(),
            "fixed": deals.FIXED_LAYOUTS,
            "last": deals.LAST_DEAL,
            "last_common": deals.LAST_COMMON_DEAL,
            "most_cells": len(CELLS),
        },
        "budgets": msgspec.to_builtins(
            {"ordinary": curio.ORDINARY, "deeper": curio.DEEPER, "drawing": dealing.DRAWING}
        ),
        "words": {"sentences": SENTENCES, "blank_forms": BLANK_FORMS, "numbers": NUMBERS},
        "rulebook": rulebook(),
    }


def _places() -> list[list[int]]:
    """For each card of each column, returns where it lies in a shuffled deck."""
    return [[DECK.index(card) for card in column] for column in deals.as_dealt(DECK[::-1])]


def sources_digest() -> str:
    """Names all that the module is made from. Its own bytes may differ between processors."""
    kernels = sorted(Path(records.__file__).parent.glob("*.py"))
    files = [*kernels, Path(__file__), Path(webassembly.__file__)]
    sources = [
        [path.read_text("utf-8") for path in files],
        inspect.getsource(deals.shuffle),
        [deals.deal(deals.LAST_DEAL).columns],  # changes with the shuffle's constants
        _SCHEDULES.tobytes().hex(),
        tables(),
    ]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()


def main() -> None:
    space, integer = from_dtype(WORKSPACE), types.int64
    code = webassembly.compile_module(
        [
            webassembly.Export(advance, (space, integer, integer, integer, integer)),
            webassembly.Export(spell_most_promising, (space,)),
            webassembly.Export(shuffle, (from_dtype(SHUFFLED), integer)),
        ]
    )
    MODULE_FILE.write_bytes(
        code
        + webassembly.custom_section("tables", msgspec.json.encode(tables()))
        + webassembly.custom_section("sources", sources_digest().encode())
    )
    print(f"Wrote {MODULE_FILE}: {MODULE_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
