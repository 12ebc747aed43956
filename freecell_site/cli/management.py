"""The commands that need the site: Django's management commands, with ours among them."""

import os
import sys
from difflib import get_close_matches

from django.core.management import BaseCommand, ManagementUtility, get_commands
from django.db import OperationalError

from freecell_site.cli.overview import SUMMARIES
from freecell_site.databases.advice import advice_on
from games.rules.errors import shortened

# Django gives these to every command. They still work, but would bury a command's own options.
UNLISTED_OPTIONS = {
    *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
    *("--no-color", "--force-color"),
}


def run_on_the_site(arguments: list[str]) -> None:
    # This overwrites the variable, so that another Django project's settings are never used.
    os.environ["DJANGO_SETTINGS_MODULE"] = "freecell_site.settings"
    try:
        _Commands([sys.argv[0], *arguments]).execute()
    except OperationalError as failure:
        raise SystemExit(advice_on(failure)) from None


class _Commands(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        if subcommand not in get_commands():
            raise SystemExit(_no_such_command(subcommand))
        command = super().fetch_command(subcommand)
        command.suppressed_base_arguments = UNLISTED_OPTIONS
        return command

    def main_help_text(self, commands_only: bool = False) -> str:
        return "\n".join(sorted({*SUMMARIES, *get_commands()}))


def _no_such_command(typed: str) -> str:
    known = {*SUMMARIES, "help", "version"}
    # One of Django's is suggested only for a near miss.
    alike = get_close_matches(typed.lower(), {*known, *get_commands()}, 1, cutoff=0.85)
    alike = alike or get_close_matches(typed.lower(), known, 1)
    advice = f"Did you mean `freecell {alike[0]}`?" if alike else "`freecell --help` lists them."
    return f"freecell: “{shortened(typed)}” is not a command. {advice}"
