"""Playing a past daily from the calendar.

Such a game is a practice game that names its day. It has no entry and no result, so it cannot
change any standings, streak or record.
"""

from contextlib import suppress
from datetime import date, datetime
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.fair_use import limits
from accounts.models import User
from contests.dailies.days import DAY, daily_id, day_and_difficulty, midnight, planned_daily
from contests.kinds import DAILY
from contests.models import Contest
from curation.fresh_deals import fresh_rated_deal
from games import storage
from games.domain.difficulties import RATED
from games.domain.events import Dealt, Policy, Record
from games.errors import Forbidden, NotFound, within
from games.models import GameSummary
from games.play.from_threads import current_game, on_the_loop
from games.play.starting import OpenedGame, open_solo_games, set_aside
from games.rules.deals import deal
from games.store.append import create_game
from games.store.times import now_ms


def earliest_day() -> date:
    """The first day that gets a deal if it has none: the start of this month a year ago.

    This bounds what all visitors together can make the server draw and store.
    """
    today = timezone.now().date()
    return date(today.year - 1, today.month, 1)


def playable_at(day: date) -> datetime:
    """When a day's dailies open for unranked play. By then every attempt is out of time."""
    return midnight(day + DAY) + DAILY.grace


def later_games(player_id: int | None) -> QuerySet[GameSummary]:
    """The games of past dailies that the player began from the calendar."""
    return GameSummary.objects.filter(owner=player_id, daily__isnull=False)


def play_past_daily(contest_id: str, player_id: int) -> OpenedGame:
    """The player's unfinished game of a past daily, or a new one. Their other games stay open."""
    within(limits.GAMES, player_id)
    day, difficulty = _past_daily_named(contest_id)
    unfinished = later_games(player_id).filter(daily=day, difficulty=difficulty, outcome="")
    if not (waiting := unfinished.first()):
        storage.spend(player_id, storage.GAME)
        number = _deal_of(day, difficulty, player_id)
        layout, policy = deal(number, RATED[difficulty].cells), Policy(False, origin="practice")
        dealt = Dealt(number, difficulty, layout, policy, daily=day.isoformat())
        set_aside(player_id)
        with transaction.atomic():
            # The lock makes two tabs that ask at once share one game.
            list(User.objects.filter(pk=player_id).only("pk").select_for_update(no_key=True))
            if not (waiting := unfinished.first()):
                game, state = create_game(player_id, [Record(1, now_ms(), dealt)])
                return OpenedGame(game.id, state, is_new=True)
    elif waiting != open_solo_games(player_id).first():
        set_aside(player_id)
    return OpenedGame(waiting.game_id, current_game(waiting.game_id).state, is_new=False)


def _past_daily_named(contest_id: str) -> tuple[date, str]:
    parts = day_and_difficulty(contest_id)
    if not parts or parts[0] > timezone.now().date():
        raise NotFound("daily")
    if timezone.now() < (opens := playable_at(parts[0])):
        raise Forbidden(
            "contest_not_over",
            f"This daily opens for unranked play at {opens:%H:%M} UTC on {opens.day} {opens:%B}.",
        )
    return parts


def _deal_of(day: date, difficulty: str, player_id: int) -> int:
    """The daily's deal, which is drawn now if it has none. If two requests draw, the first wins."""
    stored = Contest.objects.filter(pk=daily_id(day, difficulty)).values_list("deal", flat=True)
    if number := stored.first():
        return number
    if day < earliest_day():
        raise NotFound("daily")
    within(limits.CONTESTS, player_id)
    storage.spend(player_id, storage.CONTEST)
    daily = planned_daily(day, difficulty)
    daily.deal = on_the_loop(partial(fresh_rated_deal, RATED[difficulty], player_id))
    # The daily is over, so its deal needs no seal.
    with suppress(IntegrityError), transaction.atomic():
        daily.save(force_insert=True)
    return stored.get()
