"""What `verify` and `rebuild` share."""

from itertools import chain
from typing import Any, ClassVar

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils.module_loading import import_string

from accounts.models import User
from games.management.cores import every_core
from games.management.progress import progress_bar
from games.models import Game
from games.store.audit import Findings, audit

# One process checks this many games and players in about the time that starting others takes.
FEW_ROWS = 3000


class AuditCommand(BaseCommand):
    """`verify` and `rebuild`: the same walk, with and without repairs."""

    repair: ClassVar[bool]

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            total = Game.objects.count() + User.objects.filter(is_guest=False).count()
        except DatabaseError as error:
            raise CommandError(f"Cannot read the games ({error}). Has `serve` run here?") from error
        games = broken = differing = 0
        with (
            every_core(is_large=total > FEW_ROWS) as spread,
            progress_bar("Games, then players", total) as advance,
        ):
            checks = map(import_string, settings.AUDITS)
            others = [Findings(differing=check(repair=self.repair)) for check in checks]
            for findings in chain(others, audit(repair=self.repair, spread=spread)):
                for line in findings.broken + ([] if self.repair else findings.differing):
                    self.stderr.write(line)
                games += findings.games
                broken += len(findings.broken)
                differing += len(findings.differing)
                advance(findings.games + findings.players)
        rows = "rewritten" if self.repair else "wrong"
        report = (
            f"Games: {games:,}. Broken streams: {broken:,}. Derived rows {rows}: {differing:,}."
        )
        if broken or (differing and not self.repair):
            raise CommandError(report)
        self.stdout.write(report)
