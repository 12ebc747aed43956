"""The points that a closed tournament gives: one for playing, and one for each player beaten.

Ranking a tournament reads all of its games, so its points are stored as a scoresheet. A scoresheet
carries a stamp of what can still change after the close, and is made again if that differs.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeAlias

from django.db import IntegrityError
from django.db.models import Count, Max, Sum

from contests.models import Entrant, Scoresheet, Tournament
from contests.phases import open_attempts
from contests.tournaments.table import lines_of
from leaderboard.models import Ruling

# A score is a list of three: the player's id, their rank and their points.
Score: TypeAlias = list[int]


def scores_of(tournaments: Sequence[Tournament]) -> list[list[Score]]:
    """Returns the scores of each closed tournament, and stores those that it had to work out."""
    ids = [each.pk for each in tournaments]
    stamps, stored = _stamps(ids), Scoresheet.objects.in_bulk(ids)
    return [
        sheet.scores
        if (sheet := stored.get(each.pk)) and sheet.stamp == stamps[each.pk]
        else _store_scores(each, stamps[each.pk])
        for each in tournaments
    ]


def audit_scoresheets(*, repair: bool) -> list[str]:
    """Returns a sentence for each scoresheet that is wrong.

    `repair` deletes them all, since the results that they come from are about to be rebuilt.
    """
    wrong = []
    for tournament_id in list(Scoresheet.objects.values_list("pk", flat=True)):
        for sheet in Scoresheet.objects.filter(pk=tournament_id).select_related("tournament"):
            differs = sheet.scores != _work_out(sheet.tournament)
            if differs and sheet.stamp == _stamps([tournament_id])[tournament_id]:
                wrong.append(f"Tournament {tournament_id} differs in {sheet._meta.db_table}.")
    if repair:
        Scoresheet.objects.all().delete()
    return wrong


def _store_scores(tournament: Tournament, stamp: str) -> list[Score]:
    # For a moment after the close, attempts are still being ended and have no result.
    is_settled = not open_attempts().filter(game__entry__contest__tournament=tournament).exists()
    scores = _work_out(tournament)
    if is_settled:
        with suppress(IntegrityError):  # the tournament was deleted meanwhile
            Scoresheet.objects.bulk_create(
                [Scoresheet(tournament=tournament, stamp=stamp, scores=scores)],
                update_conflicts=True,
                unique_fields=["tournament"],
                update_fields=["stamp", "scores"],
            )
    return scores


def _work_out(tournament: Tournament) -> list[Score]:
    """Scores those who finished a deal. They are ranked again, without those who only entered."""
    played = [line for line in lines_of(tournament) if line.totals.finished]
    ranks = [line.rank for line in played]
    return [
        [
            line.player_id,
            1 + bisect_left(ranks, line.rank),
            1 + len(ranks) - bisect_right(ranks, line.rank),
        ]
        for line in played
    ]


def _stamps(tournament_ids: Sequence[str]) -> dict[str, str]:
    """Sums up each tournament's entrants and rulings.

    The sums change when an entrant is removed, restored, merged or deleted, or a win is struck.
    """
    entrants = Entrant.objects.filter(tournament__in=tournament_ids, is_removed=False)
    of_ruling = "game__entry__contest__tournament"
    rulings = Ruling.objects.filter(**{f"{of_ruling}__in": tournament_ids})
    stamps: dict[str, str] = defaultdict(str)
    for tournament_id, *sums in (
        *entrants.values_list("tournament").annotate(Count("pk"), Sum("pk"), Sum("player")),
        *rulings.values_list(of_ruling).annotate(Count("pk"), Max("at")),
    ):
        stamps[tournament_id] += "".join(f"{each};" for each in sums)
    return stamps
