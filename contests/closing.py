"""Closing a contest early, which its host may do."""

from functools import partial

from django.db.models import F
from django.utils import timezone

from accounts.fair_use.callers import current_share
from contests.ending import end_attempt
from contests.hosting import contest_named
from contests.models import Contest
from contests.phases import is_over, open_attempts
from games.errors import Forbidden
from games.play.from_threads import on_the_loop


def close(contest_id: str, player_id: int) -> Contest:
    """Closes a contest now, and ends its open attempts. Doing so again changes nothing."""
    contest = contest_named(contest_id)
    if contest.host_id != player_id:
        raise Forbidden("not_the_host", "Only the maker of a contest may close it.")
    if not is_over(contest):
        Contest.objects.filter(pk=contest.pk, closed_early=False).update(
            closes_at=min(contest.closes_at, timezone.now()),
            closed_early=True,
            revision=F("revision") + 1,
        )
        end_open_attempts(game__entry__contest=contest.pk)
    return contest_named(contest_id)


def end_open_attempts(**which: object) -> None:
    """Ends the open attempts that match a filter. The caller must not be in a transaction."""
    game_ids = list(open_attempts().filter(**which).values_list("pk", flat=True))
    if game_ids:
        on_the_loop(partial(_end_in_turns, game_ids))


async def _end_in_turns(game_ids: list[str]) -> None:
    for game_id in game_ids:
        await current_share().turn()
        await end_attempt(game_id)
