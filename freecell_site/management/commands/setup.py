from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError

from freecell_site.data_dir import setup_lock
from games.services.roles import create_groups
from games.services.shipped import load_shipped


class Command(BaseCommand):
    help = "Migrate the database, and add the shipped collections and groups that it lacks."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with setup_lock(settings.DATA_DIR):
                call_command("migrate", interactive=False, verbosity=0)
                call_command("createcachetable", verbosity=0)
                load_shipped()
                create_groups()
        except OperationalError as error:
            raise CommandError(f"Cannot open the database: {error}") from error
