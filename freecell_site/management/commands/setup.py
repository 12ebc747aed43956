"""The `setup` command, which migrates the database and adds what a new site needs."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command

from accounts.models import Installation
from curation.roles import create_groups
from curation.starter_collections import load_starter_collections
from freecell_site.operations.data_dir import setup_lock
from training.puzzles.loading import load_shipped_puzzles


class Command(BaseCommand):
    help = (
        "Migrate the database, and add the shipped collections, puzzles and groups that it lacks."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        with setup_lock(settings.DATA_DIR):
            call_command("migrate", interactive=False, verbosity=0)
            call_command("createcachetable", verbosity=0)
            Installation.current()
            load_starter_collections()
            load_shipped_puzzles()
            create_groups()
