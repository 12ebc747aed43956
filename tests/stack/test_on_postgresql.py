import os
import subprocess
import sys

from tests.support.server import ROOT

ON_BOTH_DATABASES = [
    *(f"tests/games/{package}" for package in ("store", "jobs", "api", "help")),
    "tests/accounts",
    "tests/contests",
    "tests/curation",
    "tests/leaderboard",
    "tests/training/puzzles/test_playing.py",
    "tests/training/test_studies.py",
    "tests/freecell_site/test_costs.py::test_what_is_counted_covers_what_is_stored",
]
NOT_ABOUT_THE_DATABASE = [
    *("test_importing", "test_reviews", "test_coaching_in_reviews", "test_analysis"),
    *("test_secrecy", "test_outsiders", "test_no_way_round", "test_few_cells"),
    *("test_wording", "test_schema_refusals", "test_limits", "test_deal_lists"),
]
# Of the four kinds of contest, one is enough to run the seals' queries.
LEFT_OUT = "not (test_nobody_gets_the_solvers_help and not daily)"


def test_everything_that_touches_the_database_passes_on_postgresql_too(postgres):
    ignored = [f"--ignore-glob=*/{name}.py" for name in NOT_ABOUT_THE_DATABASE]
    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-p",
            "no:cacheprovider",
            *ON_BOTH_DATABASES,
            *ignored,
            *("-m", "database", "-k", LEFT_OUT),
        ],
        cwd=ROOT,
        env={**os.environ, "FREECELL_TEST_DATABASE_URL": postgres.new_database()},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-6000:]
