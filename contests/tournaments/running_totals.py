"""Keeps a watched tournament's totals up to date, without adding up all its results each time."""

import time
from datetime import timedelta

from django.utils import timezone

from contests.models import Tournament
from contests.tournaments.table import Totals, totals_of

# A result is dated a moment before its commit, and perhaps by another machine's clock.
OVERLAP = timedelta(seconds=5)
# Only adding up everything finds a ruling or a merge. It may take this part of the time.
TIME_FOR_RECOUNTS = 0.02


class RunningTotals:
    def __init__(self) -> None:
        self._totals: dict[int, Totals] = {}
        self._read_at = timezone.now()
        self._recount_at = 0.0

    def of(self, tournament: Tournament) -> dict[int, Totals]:
        started, now = time.monotonic(), timezone.now()
        if started < self._recount_at:
            self._totals |= totals_of(tournament, since=self._read_at - OVERLAP)
        else:
            self._totals = totals_of(tournament)
            self._recount_at = started + (time.monotonic() - started) / TIME_FOR_RECOUNTS
        self._read_at = now
        return self._totals
