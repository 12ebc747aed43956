"""The `freecell` script: its help, and how its processes start and end."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from importlib.metadata import version
from itertools import chain

import psutil
import pytest
from django.core.management import get_commands
from loky import cpu_count

from freecell_site.cli import run
from freecell_site.cli.overview import SUMMARIES, WITHOUT_A_SITE
from freecell_site.cli.ranges import COMPILING, KILLED
from games.rules.deals import LAST_DEAL
from games.solver import bulk
from games.solver.assessing import rate
from tests.support.server import KERNEL_CACHE, MANAGE, ROOT

needs_two_cores = pytest.mark.skipif(cpu_count() < 2, reason="One core starts no other process")


@pytest.fixture
def printed(capsys, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # the script overwrites it
    monkeypatch.setattr("django.setup", lambda: None)  # a second time would redirect the logs

    def output(*arguments):
        with suppress(SystemExit):
            run(list(arguments))
        return capsys.readouterr().out

    return output


@contextmanager
def running(*arguments, **env):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [*MANAGE, *arguments]
    with psutil.Popen(command, env=os.environ | env, process_group=0, **pipes) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


def test_the_overview_has_a_line_for_each_of_our_commands(printed):
    ours = {name for name, app in get_commands().items() if (ROOT / app).is_dir()}
    assert ours <= SUMMARIES.keys() <= {*get_commands(), *WITHOUT_A_SITE}
    assert printed() == printed("help") == printed("--help") == printed("-h")
    lines = [line.split(maxsplit=1) for line in printed().splitlines() if line.startswith("  ")]
    assert dict(lines) == SUMMARIES


def test_help_gives_a_commands_own_options(printed):
    assert "--shortest" in printed("help", "solve")
    assert "--dry-run" in printed("help", "clear_guests") == printed("clear_guests", "--help")
    assert "--pythonpath" not in printed("help", "clear_guests")
    assert {"solve", "serve", "migrate"} <= set(printed("help", "--commands").split())
    assert printed("--version") == f"freecell {version('freecell')}\n"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("slove", "`freecell solve`"),
        ("DEAL", "`freecell deal`"),
        ("clear-guests", "`freecell clear_guests`"),
        ("migrat", "`freecell migrate`"),
        ("xyzzy", "`freecell --help`"),
    ],
)
def test_a_mistyped_command_gets_advice(printed, typed, advice):
    with pytest.raises(SystemExit, match=advice):
        run([typed])


def test_deal_prints_a_column_a_line(printed):
    lines = printed("deal", "#1").splitlines()
    assert (len(lines), lines[0]) == (8, "JD KD 2S 4C 3S 6D 6S")
    assert printed("deal", "-1").startswith("AC 3C 5C")
    with pytest.raises(SystemExit, match="1 to 8,589,934,591"):
        run(["deal", "0"])


@pytest.mark.parametrize("arguments", ["--help", "deal 1", "rate 1", "solve --board -"])
def test_the_commands_for_deals_import_no_django(arguments):
    command, env = [*MANAGE, *arguments.split()], os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(command, env=env, input="#1", capture_output=True, text=True, check=True)
    assert "games.rules" in done.stderr
    assert "django" not in done.stderr


def test_many_cores_print_what_one_does(printed):
    deals = "11982", "1-3000", "-1", "5"
    with running("solve", *deals) as process:
        assert process.communicate()[0] == printed("solve", *deals, "--jobs", "1")


def test_processes_that_are_not_forks_give_the_same_results(solver, monkeypatch):
    monkeypatch.setattr(bulk, "START_METHOD", "spawn")
    with bulk.in_order(solver, rate, [3, 1, 2], processes=2) as batches:
        assert list(chain(*batches)) == [rate(solver, number) for number in (3, 1, 2)]


@needs_two_cores
@pytest.mark.parametrize("ending", ["Ctrl+C", "closed pipe", "killed", "child killed"])
def test_an_endless_run_streams_and_ends_cleanly(solver, ending):
    solver.load_kernels()
    with running("solve", f"1-{LAST_DEAL}", "--jobs", "2") as process:
        assert process.stdout.readline().startswith("Deal 1 solved")
        children = process.children()
        assert len(children) == 2
        end, status, complaint = {
            "Ctrl+C": (lambda: os.killpg(process.pid, signal.SIGINT), -signal.SIGINT, ""),
            "closed pipe": (process.stdout.close, 141, ""),
            "killed": (process.kill, -signal.SIGKILL, ""),
            "child killed": (children[0].kill, 1, f"freecell solve: {KILLED}\n"),
        }[ending]
        end()
        # Standard error ends only when the children have gone too.
        assert (process.communicate(timeout=60)[1], process.returncode) == (complaint, status)


@needs_two_cores
@pytest.mark.skipif(bulk.START_METHOD != "fork", reason="Nothing is forked")
def test_an_interrupt_between_two_forks_ends_the_run(solver):
    solver.load_kernels()
    script = (
        "import os, signal; from freecell_site.cli import main;"
        "os.register_at_fork(after_in_parent=lambda: os.killpg(0, signal.SIGINT)); main()"
    )
    command = [sys.executable, "-c", script, "solve", f"1-{LAST_DEAL}", "--jobs", "2"]
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    done = subprocess.run(command, **streams, cwd=ROOT, start_new_session=True, timeout=60)
    assert (done.stderr, done.returncode) == (b"", -signal.SIGINT)


@pytest.mark.parametrize(("stream", "name"), [("stdout", "output"), ("stdin", "input")])
def test_a_closed_stream_is_named(monkeypatch, stream, name):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        with pytest.raises(SystemExit, match=f"{name}.* closed"):
            run(["solve", "--board", "-"])


def test_runs_that_start_together_compile_once_and_say_so(solver, tmp_path):
    solver.load_kernels()
    # Only the smallest kernel is missing, since all of them would take ten seconds.
    lacking = shutil.ignore_patterns("*run_dealer*", "data")
    shutil.copytree(KERNEL_CACHE, tmp_path, ignore=lacking, dirs_exist_ok=True)
    cold = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_DEBUG_CACHE": "1"}
    with running("solve", "1-9", **cold) as one, running("rate", "1-2", **cold) as other:
        results, remarks = zip(one.communicate(), other.communicate(), strict=True)
    assert set(remarks) - {""} == {f"{COMPILING}\n"}
    assert "".join(results).count("data saved") == 1
    with running("solve", "1", NUMBA_CACHE_DIR=str(tmp_path)) as later:
        assert later.communicate()[1] == ""
