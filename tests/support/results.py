"""Results put straight into the derived tables, for pages that need many."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.domain.difficulties import DIFFICULTIES
from games.models import Game, GameSummary
from games.store.following import regrading
from leaderboard.models import Result


def account(name="player1", **fields):
    return User.objects.create(username=name, **fields)


def browser_of(user=None):
    client = Client(headers={"Host": "localhost"})
    if user:
        client.force_login(user)
    return client


def add_result(player, deal=1, difficulty="easy", *, won=True, days_ago=0, **figures):
    game, at = Game.objects.create(owner=player), timezone.now() - timedelta(days=days_ago)
    shared = {"game": game, "owner": player, "deal": deal, "difficulty": difficulty}
    outcome = "won" if won else "abandoned"
    GameSummary.objects.create(**shared, layout=deal, started_at=at, outcome=outcome, counts=True)
    usual = {"moves": 90, "elapsed_ms": 100_000, "undos": 0, "hints": 0, "too_fast": False}
    usual["score"] = 5000 if won and DIFFICULTIES[difficulty].scored else None
    Result.objects.create(**shared, **usual | figures, won=won, finished_at=at)
    list(regrading([player.pk]))
    return game.pk
