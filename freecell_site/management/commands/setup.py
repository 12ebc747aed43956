from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command

from accounts.models import Installation
from freecell_site.data_dir import setup_lock
from games.services.roles import create_groups
from games.services.shipped import load_shipped


class Command(BaseCommand):
    help = "Migrate the database, and add the shipped collections and groups that it lacks."

    def handle(self, *args: Any, **options: Any) -> None:
        with setup_lock(settings.DATA_DIR):
            call_command("migrate", interactive=False, verbosity=0)
            call_command("createcachetable", verbosity=0)
            Installation.current()
            load_shipped()
            create_groups()
