"""The `freecell` script, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line
from django.db import OperationalError

from freecell_site.databases.advice import advice_on


def main() -> None:
    # This overwrites the variable, so that another Django project's settings are never used.
    os.environ["DJANGO_SETTINGS_MODULE"] = "freecell_site.settings"
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as failure:
        raise SystemExit(advice_on(failure)) from None
