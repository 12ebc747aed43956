from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.utils import timezone
from more_itertools import chunked

from games.jobs.removal import idle_guests, purging
from games.management.progress import progress_bar
from games.store.pieces import with_rests

GUESTS_A_BATCH = 50


class Command(BaseCommand):
    help = "Delete the guests who have been idle for long, with their games, and expired sessions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        # By default, as long as a guest's cookie lasts, so nobody who could return is deleted.
        parser.add_argument("--days", type=int, default=400, help="how long (default: 400)")
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(self, *args: Any, days: int, dry_run: bool, **options: Any) -> None:
        if not 1 <= days <= 36500:
            raise CommandError("--days must be from 1 to 36500.")
        idle = idle_guests(timezone.now() - timedelta(days=days))
        guest_ids = list(idle.values_list("pk", flat=True))
        if not dry_run:
            with progress_bar("Deleting", len(guest_ids)) as advance:
                for batch in chunked(guest_ids, GUESTS_A_BATCH):
                    still_idle = idle.filter(pk__in=batch)  # one may have come back
                    with_rests(purging(list(still_idle.values_list("pk", flat=True))))
                    advance(len(batch))
            call_command("clearsessions")
        self.stdout.write(f"Idle guests {'found' if dry_run else 'deleted'}: {len(guest_ids):,}.")
