import itertools
import signal
from contextlib import ExitStack

import pytest
import time_machine
from hypothesis import HealthCheck, settings

from tests.support.data_dirs import keep_unused_database, with_database, with_static_files
from tests.support.server import QUICK_HASHING, Server
from tests.support.services import Postgres, Redis

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A run that a shell put in the background ignores Ctrl+C, and so would the programs that it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)

WEDNESDAY_NOON = "2027-01-06T12:00:00Z"
UNCHANGING_TABLES = {"auth_permission", "django_content_type"}
# Slow modules with few tests. Begun last, each would leave the other workers idle at the end.
FIRST = (
    "test_club_evening",
    "test_durability",
    "test_on_postgresql",
    "test_races",
    "test_backups",
    "test_serve",
)


# `make test` has only these of the tests that start a server, and leaves out these others.
QUICK_WITH_A_SERVER = (
    "test_game_page",
    "test_winning",
    "test_pointer",
    "test_serve",
    "test_bodies",
)
THOROUGH = (
    "test_costs",
    "test_outsiders",
    "test_seals",
    "test_kernels",
    "test_explanations",
    "test_refutation",
    "test_stored_formats",
    "test_every_form_twice",
    "test_every_form",
    "test_cost_of_reading",
)


def _is_slow(item):
    return item.nodeid.startswith(("tests/stack/", "tests/browser/", "tests/other_browsers/"))


def _is_thorough(item):
    if {"postgres", "redis"} & set(item.fixturenames) or "postgresql" in item.name:
        return True
    return item.path.stem in THOROUGH or (
        _is_slow(item) and item.path.stem not in QUICK_WITH_A_SERVER
    )


def _group(item):
    """One worker runs a whole group: a module, or all that needs one slow-starting browser."""
    if item.nodeid.startswith("tests/other_browsers/"):
        return item.callspec.params["browser"]
    return item.nodeid.partition("::")[0]


@pytest.hookimpl(tryfirst=True)  # before `-m` selects, and xdist reads the groups
def pytest_collection_modifyitems(items):
    def place(item):
        return not (_is_slow(item) and item.path.stem in FIRST), not _is_slow(item)

    for item in filter(_is_thorough, items):
        item.add_marker("thorough")
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group(item)))
        if {"db", "transactional_db"} & set(item.fixturenames) or "django_db" in item.keywords:
            item.add_marker("database")
    items.sort(key=place)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server on SQLite, shared by the tests that do it no harm."""
    with Server(tmp_path_factory.mktemp("server"), script=QUICK_HASHING) as running:
        keep_unused_database(running)
        yield running
    assert "Traceback" not in running.log()


@pytest.fixture
def data_dir(server, tmp_path):
    """A data directory with no database yet."""
    return with_static_files(server, tmp_path / "data")


@pytest.fixture
def start_server(server, data_dir):
    """Starts servers of the test's own. They share one data directory."""
    with ExitStack() as stack:
        yield lambda **env: stack.enter_context(Server(with_database(server, data_dir), **env))


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    return request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else ""


@pytest.fixture
def store(monkeypatch, transactional_db):
    """The database with real commits, which the writer's thread needs."""
    from django.db import connection

    from games.jobs import side_process
    from games.models import Game
    from games.store.threads import reading, slow_writing, writing

    yield
    side_process.stop()
    for thread in (reading, slow_writing, writing):
        thread.disconnect()
    # Django's flush deletes table by table, which the triggers refuse.
    Game.objects.all().delete()
    # The flush, and making the permissions again after it, take longer than most tests do.
    tables = set(connection.introspection.django_table_names()) - UNCHANGING_TABLES
    connection.ops.execute_sql_flush([f'DELETE FROM "{table}"' for table in tables])
    monkeypatch.setattr(connection.ops, "sql_flush", lambda *arguments, **options: [])


@pytest.fixture
def guest(store):
    from tests.support.rest import Rest

    return Rest.guest()


@pytest.fixture
def clock(store):
    with time_machine.travel(WEDNESDAY_NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def new_account(clock):
    from accounts.models import User
    from accounts.tokens import issue_token
    from tests.support.rest import Rest

    numbers = itertools.count(1)

    def create(**fields):
        user = User.objects.create(username=f"player{next(numbers)}", **fields)
        rest = Rest(issue_token(user))
        rest.user = user
        return rest

    return create


@pytest.fixture(scope="session")
def solver():
    from games.solver.search import Solver

    return Solver()


@pytest.fixture
def collections(store):
    from curation.starter_collections import load_starter_collections

    load_starter_collections()


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Reads the cookies' names now. A process does so once, which would skew a count of queries."""
    from accounts.sessions import name_cookies

    with django_db_blocker.unblock():
        name_cookies()
