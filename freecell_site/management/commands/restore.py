"""The `restore` command, which fills a new database from a backup."""

import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError

from freecell_site.operations.backups.archive import BackupError, Header, summary
from freecell_site.operations.backups.restoring import restore
from freecell_site.operations.data_dir import key_digest, replace_secret_key


class Command(BaseCommand):
    help = "Fill a new database, of either kind, from a file that `backup` wrote."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as backup:
                header, counts = restore(backup)
        except (BackupError, DatabaseError) as error:
            raise CommandError(f"Nothing was restored. {error}") from error
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        self._restore_key(header)
        call_command("setup")
        self.stdout.write(f"Restored {summary(counts)}.")

    def _restore_key(self, header: Header) -> None:
        if key_digest(settings.SECRET_KEY) == header.secret_key_digest:
            return
        if header.secret_key:
            replace_secret_key(settings.DATA_DIR, header.secret_key)
        if not (header.secret_key and settings.SECRET_KEY_IS_GENERATED):
            advice = "Unset FREECELL_SECRET_KEY" if header.secret_key else "Set FREECELL_SECRET_KEY"
            self.stderr.write(
                f"The backup was made under another secret key. {advice} as it was then, "
                "or every account is signed out."
            )
