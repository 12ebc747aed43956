"""The `freecell` script, which is also `manage.py`. It imports only what its command needs."""

import os
import sys
from argparse import ArgumentParser
from importlib import import_module

from freecell_site.cli.overview import SUMMARIES, WITHOUT_A_SITE, overview
from games.rules.errors import Refusal

CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


def main() -> None:
    try:
        run(sys.argv[1:])
        print(end="", flush=True)  # a closed pipe may show only now
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit
        sys.exit(CLOSED_PIPE)
    except KeyboardInterrupt:
        # Python still ends by the signal, which stops a shell's loop too. It just prints nothing.
        sys.excepthook = lambda *_: None
        raise


def run(arguments: list[str]) -> None:
    match arguments:
        case [] | ["help" | "--help" | "-h"] | ["help", "help" | "--help" | "-h"]:
            print(overview())
        case ["version" | "--version"]:
            from importlib.metadata import version

            print("freecell", version("freecell"))
        case ["help" | "--help" | "-h", name] if not name.startswith("-"):
            run([name, "--help"])
        case [name, *rest] if name in WITHOUT_A_SITE:
            _run_without_a_site(name, rest)
        case _:
            from freecell_site.cli.management import run_on_the_site

            run_on_the_site(arguments)


def _run_without_a_site(name: str, arguments: list[str]) -> None:
    command = import_module(f"freecell_site.cli.{name}")
    parser = ArgumentParser(f"freecell {name}", description=f"{SUMMARIES[name]}.")
    command.add_arguments(parser)
    if not sys.stdout:
        raise SystemExit(f"{parser.prog}: Standard output is closed.")
    try:
        command.handle(**vars(parser.parse_intermixed_args(arguments)))
    except Refusal as refusal:
        raise SystemExit(f"{parser.prog}: {refusal}") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        raise SystemExit(f"{parser.prog}: {cause}.") from None
