import os
import subprocess
import sys

from tests.support.server import ROOT

ON_BOTH_DATABASES = [
    *(f"tests/games/{package}" for package in ("store", "services", "api", "admin")),
    "tests/accounts",
    "tests/contests",
    "tests/leaderboard",
]


def test_everything_that_touches_the_database_passes_on_postgresql_too(postgres):
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *ON_BOTH_DATABASES],
        cwd=ROOT,
        env={**os.environ, "FREECELL_TEST_DATABASE_URL": postgres.new_database()},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-6000:]
