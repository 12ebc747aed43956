"""Published human solutions. They are their solvers' work, so the project holds no copy."""

import os
from pathlib import Path

import pytest

from tests.support.server import ROOT

DEFAULT = ROOT.parent / "shared/data/human_solutions.tsv"


def human_solutions():
    """Deal and moves, from a tab-separated file with a header: `FREECELL_TEST_SOLUTIONS`."""
    path = Path(os.environ.get("FREECELL_TEST_SOLUTIONS", DEFAULT))
    if not path.exists():
        pytest.skip("Set FREECELL_TEST_SOLUTIONS to a file of published solutions.")
    return [row.split("\t")[:2] for row in path.read_text().splitlines()[1:]]
