"""Django's `createsuperuser`, which here fails, and says why, whenever it can make nobody."""

import sys
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import CommandError

from freecell_site.databases.migrated import NOT_MIGRATED, is_migrated

NO_TERMINAL = (
    "Nobody was made, as there is no terminal to ask in. In a script, set "
    "DJANGO_SUPERUSER_PASSWORD and add --noinput --username NAME --email ADDRESS."
)


class Command(createsuperuser.Command):
    help = "Make an administrator."

    def check_migrations(self) -> None:
        if not is_migrated():
            raise CommandError(NOT_MIGRATED)

    def handle(self, *args: Any, **options: Any) -> None:
        answers = options.get("stdin", sys.stdin)
        if options["interactive"] and not (answers and answers.isatty()):
            raise CommandError(NO_TERMINAL)
        try:
            super().handle(*args, **options)
        except EOFError:
            raise CommandError("Nobody was made, as the input ended.") from None
