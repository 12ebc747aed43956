"""The `freecell` script, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # Not setdefault: another Django project's variable must not redirect this script.
    os.environ["DJANGO_SETTINGS_MODULE"] = "freecell_site.settings"
    execute_from_command_line(sys.argv)
