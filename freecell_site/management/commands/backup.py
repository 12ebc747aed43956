"""The `backup` command, which saves the database and the secret key to a file."""

import os
import sys
import tempfile
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from freecell_site.operations.backups.archive import BackupError, summary
from freecell_site.operations.backups.saving import save


class Command(BaseCommand):
    help = "Save the whole database and the secret key to a new file. Safe while people play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            counts = _save_to_output() if file == "-" else _save_to(Path(file))
        except (BackupError, DatabaseError) as error:
            raise CommandError(f"Cannot back up: {error}") from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stderr.write(f"Saved {summary(counts)}.", str)


def _save_to_output() -> Counter[str]:
    if sys.stdout.isatty():
        raise BackupError("the output is a terminal. Redirect it, or name a file.")
    counts = save(sys.stdout.buffer)
    sys.stdout.buffer.flush()
    return counts


def _save_to(path: Path) -> Counter[str]:
    """Writes a file that only its owner can read, and names it only once it is complete."""
    if path.exists():
        raise BackupError(f"{path} exists already.")
    descriptor, partial = tempfile.mkstemp(".partial", path.name, path.parent)
    try:
        with open(descriptor, "wb") as file:
            counts = save(file)
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)
    return counts
