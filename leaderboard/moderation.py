"""Stores moderators' rulings and bans, and updates the leaderboards to match."""

from collections.abc import Iterable

from django.db import transaction

from accounts.models import User
from games.jobs import chores
from games.store.locks import lock_games
from leaderboard.models import Ban, Ruling


@transaction.atomic
def rule_on(game_ids: Iterable[str], verdict: str, moderator: User | None) -> None:
    games = lock_games(game_ids)
    for game in games:
        Ruling.objects.update_or_create(game=game, defaults={"verdict": verdict, "by": moderator})
    chores.regrade({game.owner_id for game in games})


@transaction.atomic
def ban(player_id: int, reason: str, moderator: User | None) -> None:
    Ban.objects.update_or_create(player_id=player_id, defaults={"reason": reason, "by": moderator})
    chores.regrade([player_id])


def is_banned(player_id: int | None) -> bool:
    return player_id is not None and Ban.objects.filter(player=player_id).exists()


@transaction.atomic
def lift_ban(player_id: int) -> None:
    Ban.objects.filter(player=player_id).delete()
    chores.regrade([player_id])
