"""What a greedy visitor could have gathered over months: `hoard GAMES`.

There are two accounts with that many games each, a guest with a tenth as many, and 40 games of the
greatest length. It prints their credentials.
"""

import json
import secrets
import sys

from django.core.management import call_command

from accounts.guests import create_guest, remember_guest
from accounts.models import User
from accounts.sessions import SessionStore
from accounts.tokens import issue_token
from benchmarks.filling import bulk
from benchmarks.filling.streams import Copy, Press, moves
from games.domain.decide import opening
from games.domain.difficulties import EASY
from games.domain.state import MOST_EVENTS
from games.models import Game, GameSummary, StoredEvent
from games.store.times import now_ms
from leaderboard.models import Result
from tests.support import fc_solve

DEALS, LONG_GAMES = 2000, 40


def main(games: int) -> None:
    call_command("setup")
    password, start = secrets.token_urlsafe(), now_ms() - 10**10
    keeper, leaver = (User.objects.create_user(name, password=password) for name in ("keep", "go"))
    guest = create_guest()
    with bulk.loading(Game, StoredEvent, GameSummary, Result):
        press = Press()
        wins = [
            press.pattern(opening(number, EASY), moves(line))
            for number in range(1, DEALS + 1)
            if (line := fc_solve.solution(number))
        ]
        for owner, count in (keeper, games), (leaver, games), (guest, games // 10):
            copies = [
                Copy(wins[n % len(wins)], owner.pk, start + n * 10**5, 900) for n in range(count)
            ]
            [won, *_] = press.store(copies)
        shuttle = moves(["1a", *["ab", "ba"] * (MOST_EVENTS // 2 - 500)])
        longest = press.pattern(opening(1, EASY), shuttle)
        long_games = press.store([Copy(longest, keeper.pk, start, 1)] * LONG_GAMES)
        press.store([Copy(longest, leaver.pk, start, 1)] * 3)
    bulk.rank([keeper.pk, leaver.pk])
    session = SessionStore()
    remember_guest(session, guest)
    session.create()
    credentials = {"token": issue_token(keeper), "password": password, "won": won}
    print(json.dumps(credentials | {"guest": session.session_key, "long": " ".join(long_games)}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
